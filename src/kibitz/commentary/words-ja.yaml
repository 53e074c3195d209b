# The Japanese templates, with the keys of words-en.yaml. Japanese is for shogi alone.
all:
  sides: [先手, 後手]
  handicap sides: [下手, 上手]
  space: ""
  list: [、, 、]
  inaccuracy: 緩手
  mistake: 疑問手
  blunder: 悪手

  winning then: "{side}勝勢"
  better then: ["{side}優勢", "{side}がはっきりよい"]
  edge then: ["{side}がやや指しやすい", "{side}が少しよい"]
  level then: [形勢は互角, いい勝負]
  winning instead: "{side}勝勢だった"
  better instead: ["{side}優勢だった", "{side}がはっきりよかった"]
  edge instead: ["{side}がやや指しやすかった", "{side}が少しよかった"]
  level instead: [互角だった, いい勝負だった]

  error: "{verdict}。"
  allows mate: ["{verdict}で、{side}玉に{line}までの{plies}手詰が生じた。", "これは{verdict}。{side}玉は{line}で詰んでしまう。"]
  misses mate: ["詰みを逃す{verdict}。", "{verdict}で、詰みを逃した。"]
  misses material: ["駒得の好機を逃す{verdict}。", "{verdict}で、チャンスを逃した。"]
  ignores threat: ["{other}の狙いを防いでいない{verdict}で、{line}で{other}の{won}になる。", "{verdict}。狙いの{line}が実現すると、{other}の{won}になる。"]
  ignores threat by: "{other}の狙いを防いでいない{verdict}。{point}手があり、{line}で{other}の{won}になる。"
  loses material:
    - "{verdict}で、{line}で{other}の{won}になる。"
    - "これは{verdict}。{line}と進むと、{other}の{won}だ。"
  loses material by:
    - "{verdict}。{other}には{point}手があり、{line}で{won}になる。"
    - "{verdict}で、{other}に{point}手が生じた。{line}と進めば{other}の{won}だ。"
  hangs: "{fault}{verdict}で、{line}で{other}の{won}になる。"
  slips:
    - "{verdict}。以下{line}が一例で、{side}の勝率は{was}％から{now}％に下がった。"
    - "{line}の順があるため{verdict}で、{side}の勝率は{was}％から{now}％に落ちた。"
  positional:
    - "{verdict}で、以下{line}と進むと{standing}。"
    - "これは{verdict}。{line}が一例で、{standing}。"
    - "{verdict}だった。{line}となれば{standing}。"

  better:
    - "代えて{move}なら{standing}。"
    - "ここは{move}がまさり、それなら{standing}。"
    - "{move}と指していれば{standing}。"
  better by: ["代えて{move}と、{point}手がまさり、それなら{standing}。", "ここは{move}と、{point}ところで、それなら{standing}。"]
  rather: ["代えて{move}がまさった。", "ここは{move}と指したかった。"]
  rather by: ["代えて{move}と、{point}手がまさった。", "ここは{move}と、{point}ところだった。"]
  tougher: ["代えて{move}のほうが粘れたが、それでも{standing}。", "{move}がまさったが、それでも{standing}。"]
  tougher by: "代えて{move}と、{point}手がまさったが、それでも{standing}。"
  better wins: ["代えて{line}なら{side}の{won}だった。", "ここは{line}で{side}の{won}になっていた。"]
  better wins by: "代えて{point}手があり、{line}なら{side}の{won}だった。"
  better mates: ["代えて{line}までの{plies}手詰だった。", "{line}と進めれば{plies}手で詰んでいた。"]
  quicker mate: ["ここは{line}までの{plies}手詰があった。", "代えて{line}なら{plies}手で詰んでいた。"]

  does: ["{verb}。", "{side}は{verb}。"]
  does both: ["{verb}。同時に、{also}。", "{side}は{verb}。あわせて{also}。"]
  takes: ["これで{side}の{won}。", "{side}の{won}になった。"]
  wins: ["以下{line}で{side}の{won}になる。", "{line}と進めば{side}の{won}だ。"]
  wins by: ["{point}。以下{line}で{side}の{won}になる。", "{point}手で、{line}と進めば{side}の{won}だ。"]
  mates: ["ここから詰みで、以下{line}まで。", "以下{line}までの詰み。"]
  mates by: "{point}。以下{line}までの詰み。"
  sacrifice mates: "{given}を捨てて詰ましにいく。以下{line}まで。"
  sacrifice offers: ["{given}を捨てる踏み込みで、以下{line}が一例。", "思い切って{given}を捨てた。{line}が予想される。"]

  only move: [この一手。, ほかの手では形勢を大きく損ねていた。]
  stops mate: ["{threat}からの詰めろを受けた。", "{threat}以下の詰みを防いだ。"]
  only stops mate: "{threat}からの詰めろを受ける、この一手。"
  only stops threat: "{threat}の狙いに対しては、この一手。"
  threatens: ["次に{line}の{won}を狙う。", "放っておくと{line}で{side}の{won}になる。", "狙いは{line}の{won}。"]
  threatens too: ["次は{line}の{won}が狙い。", "放っておくと{line}で{side}の{won}になる。"]
  threatens by: "次に{move}と、{point}手を見ている。"
  threatens by too: "次は{move}と、{point}のが狙い。"
  threatens mate: ["{line}までの詰めろ。", "これは詰めろで、次に{line}の{plies}手詰がある。"]
  threatens mate too: "{line}までの詰めろになっている。"

  opening: "戦型は{name}。"
  turning move: "{number}手目{move}"
  turning point: "勝負の分かれ目は{moves}。"
  turning points: "形勢が大きく動いたのは{moves}。"
  accuracy: "{side}の正確度は{accuracy}％で、{errors}。"
  faultless: "{side}の正確度は{accuracy}％で、目立った失着はなかった。"
  one inaccuracy: 緩手が1回
  many inaccuracy: "緩手が{count}回"
  one mistake: 疑問手が1回
  many mistake: "疑問手が{count}回"
  one blunder: 悪手が1回
  many blunder: "悪手が{count}回"
