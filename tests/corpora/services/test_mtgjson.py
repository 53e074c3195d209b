import gzip
import hashlib
import json

import pytest

from kibitz.errors import KibitzError

FILE, DIGEST = "/AtomicCards.json.gz", "/AtomicCards.json.gz.sha256"


def build(text):
    cards = {"Moth": [{"name": "Moth", "type": "Creature", "text": text}]}
    return gzip.compress(json.dumps({"meta": {"version": "5"}, "data": cards}).encode())


def publish(site, packed):
    site[FILE], site[DIGEST] = packed, f"{hashlib.sha256(packed).hexdigest()}\n"


def test_the_file_is_downloaded_only_when_the_build_is_new(live, site, stages, waits):
    publish(site, build("Flying"))
    assert list(live("mtg")) == ["cards/mtg/AtomicCards.json"]
    assert (site.asked(), waits) == ([DIGEST, FILE], [1])
    live("mtg")
    assert (site.asked(), stages.cards("mtg")) == ([DIGEST], {"Moth": "Flying"})
    publish(site, build("Reach"))
    live("mtg")
    assert stages.cards("mtg") == {"Moth": "Reach"}


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        (DIGEST, "0" * 64, r"does not match its \.sha256"),
        (DIGEST, "<html>", "not a SHA-256 digest"),
        (FILE, 404, "HTTP 404"),
    ],
)
def test_a_bad_answer_keeps_the_last_build(live, site, stages, path, answer, cause):
    publish(site, build("Flying"))
    live("mtg")
    publish(site, build("Reach"))
    site[path] = answer
    with pytest.raises(KibitzError, match=cause):
        live("mtg")
    assert stages.cards("mtg") == {"Moth": "Flying"}


@pytest.mark.parametrize(
    ("packed", "cause"),
    [(build("Flying")[:-9], "cut off"), (gzip.compress(bytes(2**23)), "over 100 times")],
    ids=["cut off", "endless"],
)
def test_a_bad_archive_is_refused_even_with_its_digest(live, site, stages, packed, cause):
    publish(site, packed)
    with pytest.raises(KibitzError, match=cause):
        live("mtg")
    assert list(stages.results.rglob("*.json")) == []
