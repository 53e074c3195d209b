"""Choices that depend on an item's id alone, never on order, core count or Python version."""

import hashlib
import heapq
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def stable_hash(*parts: object) -> int:
    """A 63-bit hash of the parts' text."""
    text = "\x1f".join(map(str, parts)).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest()) >> 1


def sample(items: Iterable[T], size: int | None, key: Callable[[T], object], seed: int) -> list[T]:
    """At most `size` items (all, for None), in an order fixed by their keys and the seed."""

    def rank(item: T) -> int:
        return stable_hash(seed, key(item))

    return sorted(items, key=rank) if size is None else heapq.nsmallest(size, items, key=rank)


def split_of(key: str, valid: int, test: int) -> str:
    """`train`, `valid` or `test`, where the last two get about these percentages of all keys."""
    bucket = stable_hash("split", key) % 100
    return "test" if bucket < test else "valid" if bucket < test + valid else "train"
