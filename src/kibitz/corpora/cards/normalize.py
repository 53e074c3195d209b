"""The normalize job: one game's raw files to `cards` and `rejects`."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from kibitz.corpora.cards import hearthstone, keyforge, mtg, yugioh
from kibitz.corpora.cards.cleaning import clean
from kibitz.corpora.cards.names import self_references
from kibitz.corpora.cards.printing import LeftOut, Printing, text_field
from kibitz.corpora.cards.splits import splits
from kibitz.corpora.raw import RawFile, raw_files
from kibitz.encoding import MAX_LINE, decode
from kibitz.errors import InputError
from kibitz.progress import progress
from kibitz.tables.cards import CARDS
from kibitz.tables.corpus import REJECTS
from kibitz.tables.table import Row

log = logging.getLogger(__name__)


class Reader(Protocol):
    """What each game's module provides."""

    @property
    def NAME_KEYS(self) -> tuple[str, ...]: ...
    def records(self, document: Any) -> Iterable[Any]: ...
    def printing(self, name: str, record: dict[str, Any]) -> Printing: ...


READERS: dict[str, Reader] = {
    "mtg": mtg,
    "yugioh": yugioh,
    "hearthstone": hearthstone,
    "keyforge": keyforge,
}


@dataclass(frozen=True)
class _Item:
    """A record, or a file that could not be read."""

    source: str
    place: str

    def reject(self, reason: str) -> Row:
        return {"source": self.source, "item": self.place, "reason": reason}


def normalize(*, game: str, files: Path, cards: Path, rejects: Path) -> None:
    by_id: dict[str, list[tuple[_Item, Printing]]] = defaultdict(list)
    left_out: list[Row] = []
    for file in progress(raw_files(files), "files"):
        for item, outcome in _read(READERS[game], file):
            if isinstance(outcome, Printing):
                by_id[f"{game}/{outcome.name.casefold()}"].append((item, outcome))
            else:
                left_out.append(item.reject(outcome))
    if not by_id:
        raise _no_cards(game, files, left_out)

    rows, kept = [], []
    for card_id, printings in sorted(by_id.items()):
        (item, card), *others = sorted(
            printings, key=lambda pair: (pair[1].rank, pair[1].raw_text), reverse=True
        )
        left_out += [
            reprint.reject("reprint" if other.text == card.text else "reprint with other wording")
            for reprint, other in others
        ]
        other_texts = {other.raw_text for _, other in others} - {card.raw_text}
        kept.append(card)
        rows.append(
            {
                "card_id": card_id,
                "game": game,
                "name": card.name,
                "text": card.text,
                "source": item.source,
                "type": card.type,
                "joke": card.joke,
                "self_references": self_references(card.text, card.aliases),
                "raw_text": card.raw_text,
                "other_raw_texts": sorted(other_texts),
            }
        )
    CARDS.write(cards, (r | {"split": s} for r, s in zip(rows, splits(kept), strict=True)))
    REJECTS.write(rejects, left_out)
    reasons = Counter(row["reason"] for row in left_out).most_common(8)
    log.info("%d cards, %d rejects %s", len(rows), len(left_out), dict(reasons))


def _read(reader: Reader, file: RawFile) -> Iterator[tuple[_Item, Printing | str]]:
    try:
        records = _records(reader, file.path)
    except LeftOut as reason:
        log.warning("left out %s: %s", file.name, reason)
        yield _Item(file.source, file.name), str(reason)
        return
    for number, record in enumerate(records, 1):
        place = f"{file.name}#{number}"
        outcome: Printing | str
        try:
            name = _name(reader, record)
            place += f" {name}"
            outcome = _with_rules(reader.printing(name, record))
        except LeftOut as reason:
            outcome = str(reason)
        yield _Item(file.source, place), outcome


def _records(reader: Reader, path: Path) -> list[Any]:
    try:
        records = list(reader.records(_document(path)))
    except InputError as error:
        raise LeftOut(error.cause) from None
    except (ValueError, RecursionError) as error:
        raise LeftOut(f"not readable as JSON: {error}") from None
    if not records:
        raise LeftOut("holds no records")
    return records


def _document(path: Path) -> Any:
    """MTGJSON's files are one line, far longer than `decode` takes, so Unicode goes directly."""
    data = path.read_bytes()
    try:
        return json.loads(data, strict=False)
    except ValueError as error:  # perhaps compressed, padded or in a legacy encoding
        if isinstance(error, json.JSONDecodeError) and len(data) > MAX_LINE:
            raise
    return json.loads(decode(data, path.name), strict=False)


def _name(reader: Reader, record: Any) -> str:
    if not isinstance(record, dict):
        raise LeftOut("not a JSON object")
    if not (name := clean(text_field(record, *reader.NAME_KEYS)).replace("\n", " ")):
        raise LeftOut(f"no {reader.NAME_KEYS[-1]}")
    return name


def _with_rules(card: Printing) -> Printing:
    if not any(map(str.isalnum, card.text)):
        raise LeftOut("only reminder text" if "(" in card.raw_text else "no text")
    return card


def _no_cards(game: str, files: Path, left_out: list[Row]) -> InputError:
    if not left_out:
        return InputError(str(files), f"lists no files of {game} cards")
    first = left_out[0]
    return InputError(
        first["source"],
        f"no {game} card with rules text; all {len(left_out)} inputs were left out, "
        f"such as {first['item']}: {first['reason']}",
    )
