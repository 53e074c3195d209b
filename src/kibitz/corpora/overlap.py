"""Which sets have members in common, in a few bytes for each member."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from kibitz.sampling import stable_hash


def overlapping(sets: Iterable[Iterable[str]]) -> list[list[int]]:
    """The sets' indices, in order, grouped so that no member is in two groups."""
    hashes = [np.fromiter(map(stable_hash, members), np.int64) for members in sets]
    if not hashes:
        return []
    members = np.concatenate(hashes)
    holders = np.repeat(np.arange(len(hashes)), list(map(len, hashes)))[members.argsort()]
    members.sort()
    (shared,) = np.nonzero(members[1:] == members[:-1])
    links = np.ones(len(shared), bool), (holders[shared], holders[shared + 1])
    _, labels = connected_components(coo_array(links, (len(hashes),) * 2), directed=False)
    groups = defaultdict(list)
    for index, label in enumerate(labels):
        groups[label].append(index)
    return list(groups.values())
