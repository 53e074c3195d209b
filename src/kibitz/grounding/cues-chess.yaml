# The English cues; cues-shogi.yaml explains the keys. Letter case is ignored.
sentence_end: "[.!?](?:\\s+(?-i:[A-Z(\"])|\\s{2,})|[a-z]{2}[.!?]\\s*$|[a-z]{2}\\.\\s"
punctuation: "[,;]|[a-z)]\\."
nothing: "(?:[\\s!?+#]|ch\\b|e\\.p\\.|(?<![A-Za-z])mate\\b|[=±∓∞]|\\$\\d+)*"
then_again: "\\s*(?:-+>?|→|~)\\s*"
branch_label: "(?<![\\w-])\\(?(?:[a-e]|i{1,3})\\)|\\([1-9]\\)"
not_a_move:
  before: "\\b(?:pawns?|knights?|bishops?|rooks?|queens?|kings?|pieces?|pressure|outpost|attack) (?:on|at) |\\b(?:squares?|diagonal) "
  after: "[ -](?:squares?|diagonal|file|rank|outpost)\\b|-[a-h][1-8] diagonal"
cues:
  instead:
    clause: "\\b(?:better|best|stronger|safer|prefer\\w*|alternativ\\w+|instead(?! of)|rather(?! than)|(?:should|could|might|would)(?:n'?t)?(?: \\w+)? ?(?:have|of|'ve)|missed|more \\w+|correct|necessary|usual\\w*|normal\\w*|common\\w*|standard|book|main line|option|why not|also|consider(?:ed|ation)|recommend\\w*|suggest\\w*|thought (?:about|of))\\b"
  replaced:
    before: "\\b(?:instead of|rather than|in place of|than|not)(?: playing| the)? "
  would:
    after: "[!?+,]* ?(?:\\w+ ){0,2}?(?:(?:would|might|may|could)(?: \\w+)? ?(?:have|of|'ve|be)|(?:was|is|seems|looks)(?: \\w+){0,3} (?:better|best|stronger|safer|possible|playable|necessary|needed|preferable|correct|option|alternative|called|common|usual|accurate|move)|instead|first)\\b"
  or:
    before: "(?:\\b(?:or|nor)(?: \\w+){0,2},?|/) ?"
  and:
    before: "^[!?]*,? (?:and|&) "
  comma:
    before: "^[!?]* ?[,;] ?"
  listed:
    after: "[!?]*(?:,? or |/)"
  reply:
    before: "\\b(?:then|met (?:with|by)|answered (?:with|by)|fails? (?:to|on)|loses to|runs into|because(?: of)?|due to|in view of|since|repl\\w+(?: with)?|respon\\w+(?: with)?|recaptur\\w+(?: with)?|when|forc\\w+|has|have|follows?|comes)(?: \\w+){0,2},? "
  plan:
    before: "\\b(?:followed by|follow(?:ing)?(?: \\w+)? up with|and then|and next|and later)(?: \\w+)? "
  threat:
    before: "\\b(?:threat\\w*|intend\\w*|prepar\\w+|plan\\w*|idea|aim\\w*|hop(?:e|es|ing)|want\\w*|looking|set(?:s|ting)? up|eye\\w*|going|support\\w*|view to|next move)\\b(?:[ ,:]+[\\w']+){0,4}[ ,:]+"
  aim:
    after_line: "[!?]*,? (?:\\w+ )?(?:threat\\w*|next|(?:check)?mate|is coming|to follow)\\b"
  prevented:
    before: "\\b(?:prevent\\w*|stop\\w*|avoid\\w*|(?:guard|defend|protect)\\w* against|against|rul\\w+ out|parr\\w+|discourag\\w+|afraid of|fear\\w*|worried about)(?: [\\w']+){0,3} "
  here:
    clause: "\\b(?:now|allow\\w*|expect\\w*|can|cannot|can't|will|must|has to|invit\\w+)\\b"
  if:
    before: "\\b(?:if|after|on|should|once|upon)(?: [\\w']+){0,3},? "
  actual:
    before: "\\b(?:played|chose|my|his|her|this|that|earlier|previous|last move|(?:white|black)'s|with)(?: move)?,? "
  done:
    after: "[!?]* ?(?:[-–:] |(?:was|is) (?:a |an |the )?(?:\\w+ )?(?:mistake|blunder|error|played|waste|loss|forced))"
  plays:
    before: "\\b(?:play\\w*|push\\w*|advanc\\w+|move|moves|try|tried|with|by|via|like|get in|break|is|was|be|been)(?: \\w+)? "
  square:
    before: "\\b(?:on|onto|at|to|from|of|over|toward\\w*|into|via|through|control\\w*|cover\\w*|protect\\w*|defend\\w*|guard\\w*|attack\\w*|hit\\w*|eye\\w*|target\\w*|occup\\w+|weak\\w*|tak\\w+|took|captur\\w+|win\\w*|los\\w+|pin\\w*|pawns?|vacat\\w+|reach\\w*) "
  article:
    before: "\\b(?:the|my|his|her|their|your|(?:white|black)(?:'s)?|strong|weak|isolated|backward|passed) "
  piece:
    after: "[ -]?(?:pawns?|knights?|bishops?|rooks?|queen|king|[PNBRQK])\\b(?! (?:takes|moves))"
  elsewhere:
    clause: "\\b(?:games|database|another game|other game|opening|system|variation of|repertoire)\\b"
  someday:
    clause: "\\b(?:later|eventual\\w*|someday|at some point|future|potential\\w*|possib\\w+|always|ever|never|soon|often|typical\\w*)\\b"
  modal:
    before: "\\b(?:can|could|will|would|may|might|must|should|cannot|\\w+n'?t|to|'ll)(?: (?!have)\\w+)? "
  told:
    within: "^(?:took|brought|[a-z]{3,}(?:s|ed))\\b"
  doing:
    within: "^[a-z]{3,}ing\\b"
  subject:
    before: "\\b(?:I|he|she|we|they|white|black|opponent)(?: (?:now|then|just|simply|finally|also|\\w+ly))? "
  decided:
    before: "\\b(?:decid\\w+|cho+se\\w*|opt\\w+|elect\\w+|forced|time|had|proceed\\w*) to "
  white:
    before: "\\bwhite(?:'s)?(?: (?!black)[\\w']+){0,4} "
  black:
    before: "\\bblack(?:'s)?(?: (?!white)[\\w']+){0,4} "
