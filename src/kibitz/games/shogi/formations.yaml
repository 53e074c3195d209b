# Castles and openings, each from sente's seat: K88 is the player's king on ８八.
# docs/shogi-facts.md gives the format. Wider formations come before narrower ones.

openings:
  居飛車:
    english: Static Rook
    unless: [振り飛車]
    shapes: [R28 P25, R28|R38|R48|R26 K68|K69|K78|K79|K88, R28 P26 S48|S38]
  振り飛車:
    english: Ranging Rook
    aliases: [振飛車]
    unless: [矢倉, 相掛かり, 横歩取り]
    replaces: [居飛車]
    by: 30
    shapes: [R58|R68|R78|R88 P27|P26 K59|K48|K58|K38|K39|K49|K28]
  相居飛車: {english: Double Static Rook, both: true, after: [居飛車], against: [居飛車], shapes: [""]}
  対抗形:
    english: Static Rook against Ranging Rook
    aliases: [対抗型]
    both: true
    after: [居飛車]
    against: [振り飛車]
    replaces: [相居飛車, 角換わり, 一手損角換わり]
    shapes: [""]
  相振り飛車:
    english: Double Ranging Rook
    aliases: [相振り, 相振飛車]
    both: true
    after: [振り飛車]
    against: [振り飛車]
    replaces: [相居飛車, 対抗形]
    shapes: [""]

  # Ranging Rook
  中飛車: {english: Central Rook, after: [振り飛車], by: 30, shapes: [R58]}
  四間飛車: {english: Fourth File Rook, after: [振り飛車], by: 30, shapes: [R68]}
  三間飛車: {english: Third File Rook, after: [振り飛車], by: 30, shapes: [R78]}
  向かい飛車: {english: Opposing Rook, aliases: [向飛車, 向い飛車], after: [振り飛車], by: 30, shapes: [R88]}
  角交換振り飛車:
    english: Bishop Exchange Ranging Rook
    after: [振り飛車]
    unless: [中飛車, 三間飛車]
    by: 24
    shapes: [B* b* R68|R88 P67]
  角交換四間飛車:
    {english: Bishop Exchange Fourth File Rook, after: [角交換振り飛車], by: 24, shapes: [B* b* R68]}
  ダイレクト向かい飛車:
    english: Direct Opposing Rook
    after: [向かい飛車]
    unless: [四間飛車]
    by: 20
    shapes: [28-88 R88 S77 B* b*]
  阪田流向かい飛車:
    english: Sakata Opposing Rook
    aliases: [阪田流向飛車, 坂田流向かい飛車]
    after: [向かい飛車]
    by: 24
    shapes: [R88 G77 B* b*]
  ５筋位取り中飛車:
    {english: Vanguard Pawn Central Rook, after: [中飛車], by: 40, shapes: [R58 P55]}
  ゴキゲン中飛車:
    english: Gokigen Central Rook
    aliases: [ごきげん中飛車]
    after: [中飛車]
    by: 14
    shapes: [R58 P76 P67 P56|P55 B88|B77 p84|p85]
  ツノ銀中飛車: {english: Horned Silvers Central Rook, after: [中飛車], shapes: [R58|R59 S67 S47 G78]}
  石田流:
    {english: Ishida Third File Rook, after: [振り飛車], shapes: [R76 P75]}
  早石田: {english: Quick Ishida, families: [石田流], after: [三間飛車], by: 12, shapes: [R78 P75 P67]}
  立石流:
    english: Tateishi Fourth File Rook
    aliases: [立石流四間飛車]
    after: [四間飛車]
    shapes: [R68|R66 P65 P75 G78]
  藤井システム:
    english: Fujii System
    after: [四間飛車]
    against: [居飛車]
    by: 36
    shapes: [R68 K59 S38 P66|P65 P16|P15 P46|P36]

  # Double Static Rook
  相掛かり:
    english: Double Wing Attack
    aliases: [相掛り, 相懸かり]
    both: true
    unless: [振り飛車, 横歩取り]
    by: 14
    shapes: [P25|R24 p85 G78 g32 B88 b22 S79 s31 P77]
  横歩取り:
    english: Side Pawn Capture
    aliases: [横歩取]
    both: true
    unless: [振り飛車]
    replaces: [相掛かり]
    by: 20
    shapes: [24-34 R34 P76 G78 g32]
  角換わり:
    english: Bishop Exchange
    aliases: [角換り, 角替わり]
    both: true
    unless: [振り飛車, 相掛かり, 横歩取り, 矢倉]
    by: 30
    shapes:
      - B* b* R28 r82 P26|P25 p84|p85 S77|S88|S68 s33|s22|s42
      - B* b* R28 r82 P26|P25 p85 S77
      - B* b* R28 r82 S38|S48|S47|S37 s72|s62|s63|s73
  矢倉:
    english: Yagura
    aliases: [矢倉戦]
    unless: [振り飛車, 角換わり, 相掛かり, 横歩取り]
    by: 36
    shapes: [S77 P76 B88|B79|B68 R28 G78|G58|G67 !B* !b* r82]
  相矢倉: {english: Double Yagura, both: true, after: [矢倉], against: [矢倉], shapes: [""]}
  雁木:
    english: Snowroof
    aliases: [雁木戦法]
    unless: [振り飛車, 矢倉]
    by: 40
    shapes: [S67 P66 G78 R28 S57|S47|S48|S38 P26|P25 !B*]
  一手損角換わり: {english: Tempo Loss Bishop Exchange, after: [角換わり], by: 30, shapes: [88-22]}

  # Static Rook's attacks
  袖飛車: {english: Sleeve Rook, unless: [振り飛車, 横歩取り], by: 30, shapes: [28-38 R38 P36|P35]}
  右四間飛車:
    english: Right Fourth File Rook
    aliases: [右四間]
    unless: [振り飛車]
    by: 40
    shapes: [R48 P46|P45 S47|S56]
  棒銀:
    english: Climbing Silver
    unless: [振り飛車]
    shapes: [R28 S26, R28 S27 !P26]
  早繰り銀:
    english: Rapid Advancing Silver
    against: [居飛車]
    unless: [振り飛車, 矢倉]
    by: 40
    shapes: [37-46 S46 P47 P57 R28]
  腰掛け銀: {english: Reclining Silver, aliases: [腰掛銀], unless: [振り飛車], shapes: [S56 P57 P46|P45]}
  角換わり棒銀: {english: Bishop Exchange Climbing Silver, after: [角換わり, 棒銀], shapes: [""]}
  角換わり早繰り銀:
    {english: Bishop Exchange Rapid Advancing Silver, after: [角換わり, 早繰り銀], shapes: [""]}
  角換わり腰掛け銀:
    {english: Bishop Exchange Reclining Silver, after: [角換わり, 腰掛け銀], shapes: [""]}
  相掛かり棒銀: {english: Double Wing Attack Climbing Silver, after: [相掛かり, 棒銀], shapes: [""]}
  ひねり飛車:
    english: Twisting Rook
    aliases: [ヒネリ飛車]
    after: [相掛かり]
    shapes: [26-76|36-76|26-86|36-86 R76|R86 P75|N77]
  地下鉄飛車: {english: Subway Rook, by: 70, shapes: [29-99 R99 L98|L97]}
  相横歩取り:
    {english: Double Side Pawn Capture, both: true, after: [横歩取り], by: 22, shapes: [24-34 R34 r76 B* b*]}
  横歩取り３三角:
    english: Side Pawn Capture with Bishop-3c
    aliases: [△３三角型空中戦法, 空中戦法]
    after: [横歩取り]
    by: 22
    shapes: [B77 r76]
  横歩取り３三桂:
    {english: Side Pawn Capture with Knight-3c, aliases: [△３三桂戦法], after: [横歩取り], by: 22, shapes: [N77 r76]}
  横歩取り４五角:
    {english: Side Pawn Capture with Bishop-4e, aliases: [△４五角戦法], after: [横歩取り], by: 26, shapes: [B-65 B65 r76]}
  横歩取り８五飛:
    english: Side Pawn Capture with Rook-8e
    aliases: [８五飛戦法, ８五飛車戦法, 中座飛車]
    after: [横歩取り３三角]
    by: 30
    shapes: [24-25 R25]
  青野流: {english: Aono Side Pawn Capture, after: [横歩取り], by: 25, shapes: [R34 K58 b33]}
  勇気流: {english: Yuuki Side Pawn Capture, after: [横歩取り], by: 23, shapes: [R34 K68 b33]}
  矢倉３七銀:
    {english: Yagura with Silver-3g, aliases: [▲３七銀戦法], after: [矢倉], against: [居飛車], shapes: [S37 P36 P56]}
  矢倉棒銀: {english: Yagura Climbing Silver, after: [矢倉, 棒銀], shapes: [""]}
  矢倉中飛車:
    {english: Yagura Central Rook, against: [矢倉], unless: [振り飛車], by: 40, shapes: [R58 G78 K69|K79]}
  森下システム:
    {english: Morishita System, after: [矢倉], against: [矢倉], shapes: [B68 G67 G78 S77 S48 P36 K69|K79|K88], unless: [矢倉３七銀]}
  脇システム:
    {english: Waki System, both: true, after: [相矢倉], shapes: [B46 S37 G67 b64 s73 g43]}
  雀刺し: {english: Spearing the Sparrow, aliases: [スズメ刺し], unless: [振り飛車], by: 60, shapes: [R18 L17|L16]}
  カニカニ銀: {english: Crab Silvers, unless: [四間飛車, 三間飛車], by: 40, shapes: [S46 S66 K59 G69 G49]}

  # Static Rook against Ranging Rook
  ４五歩早仕掛け:
    {english: Pawn-4e Quick Attack, after: [居飛車], against: [四間飛車], shapes: [K78 R28 P45 p44 S57 S48]}
  ４六銀左急戦:
    english: Left Silver-4f Quick Attack
    aliases: [斜め棒銀]
    after: [居飛車]
    against: [振り飛車]
    shapes: [K78 68-57 57-46 S46 S48]
  鷺宮定跡:
    {english: Saginomiya Joseki, after: [居飛車], against: [四間飛車], unless: [棒銀, ４六銀左急戦], shapes: [K78 R38 S57 S48 P36 P47]}
  超速:
    english: Super Rapid Silver
    aliases: [超速▲３七銀]
    against: [ゴキゲン中飛車]
    by: 20
    shapes: [S37 P36 K68|K78 R28 p55]
  丸山ワクチン:
    {english: Maruyama Vaccine, against: [ゴキゲン中飛車], by: 12, shapes: [88-22 R28 P25 r52 p54]}
  超急戦:
    {english: Ultra Rapid Attack, against: [ゴキゲン中飛車], by: 20, shapes: [G58 R24 r52 p55|p56]}
  玉頭位取り:
    {english: King's Head Vanguard Pawn, after: [居飛車], against: [振り飛車], by: 60, shapes: [P75 S76 K78|K88]}
  飯島流引き角:
    english: Iijima Bishop Retreat
    aliases: [飯島流引き角戦法]
    against: [振り飛車]
    by: 30
    shapes: [B79 S78 P77 P56 R28]

  # Surprises
  筋違い角: {english: Wrong Diagonal Bishop, by: 10, shapes: [B-45 B45]}
  嬉野流: {english: Ureshino Opening, by: 10, shapes: [S68 B79 P77 R28]}
  鬼殺し: {english: Demon Killer, by: 8, shapes: [N77|N65 B88 R28 P76|P75 p34 !P26 !P25]}
  パックマン: {english: Pac-Man, aliases: [パックマン戦法], by: 2, shapes: [P66 p34]}
  角頭歩: {english: Bishop's Head Pawn, aliases: [角頭歩戦法], by: 6, shapes: [P86 P76 B88]}

castles:
  # Yagura
  矢倉囲い: {english: Yagura, shapes: [K79 G78 G67 S77]}
  金矢倉: {english: Gold Yagura, aliases: [本矢倉], families: [矢倉囲い], shapes: [K88 G78 G67 S77]}
  銀矢倉: {english: Silver Yagura, families: [矢倉囲い], shapes: [K88 G78 S67 S77]}
  片矢倉: {english: Half Yagura, aliases: [天野矢倉], families: [矢倉囲い], shapes: [K78 G68 G67 S77]}
  土居矢倉: {english: Doi Yagura, families: [矢倉囲い], shapes: [K78 G58 G67 S77]}
  へこみ矢倉: {english: Dented Yagura, aliases: [凹み矢倉], families: [矢倉囲い], shapes: [K88|K79 G78 G68 S77]}
  銀立ち矢倉: {english: Standing Silver Yagura, families: [矢倉囲い], shapes: [K88 G78 G67 S76]}
  菊水矢倉: {english: Kikusui Yagura, aliases: [しゃがみ矢倉], families: [矢倉囲い], shapes: [K89 S88 G78 N77 G67|S67]}
  総矢倉: {english: Complete Yagura, families: [矢倉囲い], shapes: [K88|K79 G78 G67 S77 S57]}
  菱矢倉: {english: Diamond Yagura, families: [矢倉囲い], shapes: [K88|K79 G78 G67 S77 S66]}
  右矢倉: {english: Right Yagura, families: [矢倉囲い], shapes: [K28 G38 S37 P36]}

  # Other Double Static Rook castles
  カニ囲い: {english: Crab, shapes: [K69 G78 S68 G58]}
  雁木囲い: {english: Snowroof, shapes: [K69|K79 G78 S67 S57 G58]}
  ツノ銀雁木:
    {english: Horned Silvers Snowroof, families: [雁木囲い], shapes: [K69|K79|K68 G78 S67 S47 G58|G48]}
  ボナンザ囲い: {english: Bonanza, shapes: [K78 S77 G68 G58]}
  中住まい: {english: Central House, aliases: [中住居], shapes: [K58 G78 G38 S48|S68|S88, K58 G78 G48 S38]}
  中原囲い: {english: Nakahara, shapes: [K69 G78 G59 S48]}
  いちご囲い: {english: Strawberry, aliases: [イチゴ囲い], shapes: [K68 G78 G58 S79 B88]}
  右玉: {english: Right King, shapes: [K48|K38 S47 N37 R29]}
  アヒル囲い: {english: Duck, shapes: [K58 S68 S48 G79 G39]}
  無敵囲い: {english: Invincible, shapes: [K59 R58 S68 S48 G69 G49]}

  # Static Rook against Ranging Rook
  舟囲い: {english: Boat, aliases: [船囲い], shapes: [K78 G69 G58 S79|S68 S48|S57, K78 G69 G58 S57 S48]}
  箱入り娘: {english: Sheltered Daughter, shapes: [K78 G69 G68 S79]}
  エルモ囲い: {english: Elmo, aliases: [elmo囲い], shapes: [K78 G79 S68]}
  ミレニアム囲い: {english: Millennium, aliases: [ミレニアム, トーチカ], shapes: [K89 S88 G79]}
  串カツ囲い: {english: Kushikatsu, shapes: [K98 L99 S88 G79|G78]}

  # Mino and Silver Crown
  美濃囲い: {english: Mino, aliases: [美濃], shapes: [K39 S38 G49]}
  片美濃: {english: Half Mino, aliases: [片美濃囲い], families: [美濃囲い], shapes: [K28 S38 G49 !G58 !G47 !S58 !S47]}
  ちょんまげ美濃: {english: Topknot Mino, families: [美濃囲い], shapes: [K28 S38 G49 P26 !G47 !G58]}
  本美濃: {english: Full Mino, aliases: [本美濃囲い], families: [美濃囲い], shapes: [K28 S38 G49 G58]}
  高美濃: {english: High Mino, aliases: [高美濃囲い], families: [美濃囲い], shapes: [K28|K39 S38 G49 G47]}
  銀美濃: {english: Silver Mino, families: [美濃囲い], shapes: [K28 S38 G49 S58|S47 !G58]}
  ダイヤモンド美濃: {english: Diamond Mino, families: [美濃囲い], shapes: [K28|K39 S38 G49 G58 S47]}
  木村美濃: {english: Kimura Mino, families: [美濃囲い], shapes: [K28 G38 S47]}
  金美濃: {english: Gold Mino, families: [美濃囲い], shapes: [K28 G38 S48]}
  左美濃: {english: Left Mino, families: [美濃囲い], shapes: [K88|K79 S78 G69]}
  天守閣美濃: {english: Tower Mino, families: [左美濃, 美濃囲い], shapes: [K87 S78 G69]}
  四枚美濃: {english: Four-Piece Mino, families: [左美濃, 美濃囲い], shapes: [K87|K88 S78 G69 G67 S77]}
  銀冠: {english: Silver Crown, shapes: [K28 S27 G38, K88 S87 G78]}
  端玉銀冠: {english: Edge King Silver Crown, families: [銀冠], shapes: [K98 S87 G78|G88, K18 S27 G38|G28]}

  # Other Ranging Rook castles
  金無双: {english: Peerless Golds, aliases: [二枚金], shapes: [K38 G48 G58]}
  離れ金無双: {english: Split Peerless Golds, shapes: [K38 G48 G68]}
  振り飛車エルモ: {english: Ranging Rook Elmo, shapes: [K38 G39 S48]}
  振り飛車ミレニアム: {english: Ranging Rook Millennium, shapes: [K29 S28 G39]}

  # Anaguma
  穴熊: {english: Anaguma, aliases: [穴熊囲い], shapes: [K99 L98, K19 L18]}
  居飛車穴熊: {english: Static Rook Anaguma, aliases: [居飛穴, イビアナ], families: [穴熊], shapes: [K99 L98 S88]}
  振り飛車穴熊: {english: Ranging Rook Anaguma, aliases: [振り穴], families: [穴熊], shapes: [K19 L18 S28]}
  矢倉穴熊: {english: Yagura Anaguma, families: [穴熊], shapes: [K99 L98 G78|G88 S77 G67 !S88 !S87]}
  銀冠穴熊: {english: Silver Crown Anaguma, families: [穴熊], shapes: [K99 L98 S87 G78|G88, K19 L18 S27 G38|G28]}
  松尾流穴熊: {english: Matsuo Anaguma, families: [穴熊, 居飛車穴熊], shapes: [K99 L98 S88 S79 G78]}
  ビッグ４: {english: Big Four, aliases: [ビッグフォー], families: [穴熊], shapes: [K99 L98 G88 G78 S87 S77, K19 L18 G28 G38 S27 S37]}
