from hypothesis import given
from hypothesis import strategies as st

from kibitz.corpora.overlap import overlapping


def slowly(sets):
    groups = []
    for index, members in enumerate(sets):
        met = [g for g in groups if any(set(members) & set(sets[other]) for other in g)]
        groups = [g for g in groups if g not in met] + [sorted(sum(met, [index]))]
    return sorted(groups)


@given(st.lists(st.lists(st.sampled_from("abcdefghijkl"), max_size=4), max_size=9))
def test_against_merging_set_by_set(sets):
    assert overlapping(sets) == slowly(sets)


def test_two_sets_may_share_any_number_of_members():
    members = list(map(str, range(256)))
    assert overlapping([members, ["other"], members]) == [[0, 2], [1]]
