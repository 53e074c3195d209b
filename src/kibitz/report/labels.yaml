# The words of the pages, by language.
en:
  first: Start
  back: Back
  next: Forward
  last: End
  flip: Flip
  resume: Back to the game
  untitled: Game
  headers: Details
  unplaced: No definite position
  illegal: Illegal here
  meant: "{}?"
  graph: The first player's chance to win
  inaccuracy: "?!"
  mistake: "?"
  blunder: "??"
  players: Players
  games: Games
  accuracy: Accuracy
  opening: Opening
  openings: Openings
  opponent: Opponent
  errors: Mistakes and blunders
  recurring: Kinds of mistake
  unnamed: Unnamed
  allows mate: Allowed a mate
  misses mate: Missed a mate
  ignores threat: Overlooked a threat
  loses material: Lost material
  misses material: Missed a win of material
  positional: Other
ja:
  first: 最初
  back: 戻る
  next: 進む
  last: 最後
  flip: 反転
  resume: 本譜に戻る
  untitled: 棋譜
  headers: 対局情報
  unplaced: 局面を特定できません
  illegal: ここでは指せません
  meant: "{}？"
  graph: 先手の勝率
  inaccuracy: " 緩手"
  mistake: " 疑問手"
  blunder: " 悪手"
  players: 対局者
  games: 対局
  accuracy: 正確度
  opening: 戦型
  openings: 戦型
  opponent: 相手
  errors: 疑問手・悪手
  recurring: ミスの傾向
  unnamed: 名前なし
  allows mate: 頓死
  misses mate: 詰み逃し
  ignores threat: 狙いの見落とし
  loses material: 駒損
  misses material: 駒得の見逃し
  positional: その他
