"""The tables of cards and their grammars."""

import pyarrow as pa

from kibitz.tables.corpus import SOURCE
from kibitz.tables.table import BOOL, INT, REAL, TEXT, TEXTS, Table

CARD_ID = (TEXT, "the game, a slash, and the card's name in lower case")
GAME = (TEXT, "mtg, yugioh, hearthstone or keyforge")
MODEL = (TEXT, "hmm, prlg or unigram")
SPANS = pa.list_(pa.list_(INT))

CARDS = Table(
    "cards",
    "One row a card name with rules text. Each face of a card is a row.",
    card_id=CARD_ID,
    game=GAME,
    name=(TEXT, "the name of the card or face"),
    text=(TEXT, "the rules text, without markup, reminders or flavour"),
    split=(TEXT, "train, valid or test; no text is in two splits"),
    source=SOURCE,
    type=(TEXT, "the card's type, in the service's words"),
    joke=(BOOL, "a Magic card from an Un-set or the like"),
    self_references=(SPANS, "[start, end) of each place in text where the card names itself"),
    raw_text=(TEXT, "the text as the service gave it"),
    other_raw_texts=(TEXTS, "the raw texts of other printings, where they differ"),
)
CHUNKERS = Table(
    "chunkers",
    "The chunkers' parameters, as the rules of a right-linear grammar.",
    game=GAME,
    model=MODEL,
    state=(TEXT, "STOP, B, I or O"),
    symbol=(TEXT, "the word, pause or sentence end that the state emits"),
    next_state=(TEXT, "STOP, B, I or O"),
    probability=(REAL, "of symbol and next_state, given state"),
)
CHUNKS = Table(
    "chunks",
    "The test cards, as each model chunks and scores them.",
    card_id=CARD_ID,
    game=GAME,
    model=MODEL,
    tokens=(TEXTS, "words and phrasal punctuation, with <this> and <number>"),
    offsets=(SPANS, "[start, end) of each token in the card's text"),
    chunks=(SPANS, "[start, end) of each chunk in tokens"),
    bracketed=(TEXT, "the tokens, with each chunk in parentheses"),
    log_probability=(REAL, "of the card's symbols, summed over all chunkings; base e"),
    symbols=(INT, "words, pauses and sentence ends scored"),
    unknown=(INT, "words scored as <unk>"),
)
