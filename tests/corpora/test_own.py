import os

import pytest
from corpora.material import FINISHED_KIF, read_files, write_files
from corpora.stages import columns

from kibitz.errors import InputError, KibitzError


@pytest.fixture
def mine(tmp_path):
    return write_files(tmp_path / "my kifu", {"2024/名人戦.kif": FINISHED_KIF})


def test_a_folder_is_copied_and_normalized(stages, mine):
    assert stages.fetch("relay", "folder", mine) == {"own/relay/2024/名人戦.kif": FINISHED_KIF}
    assert columns(stages.games("relay").games, "game_id", "plies") == [
        ("own/relay/2024/名人戦", 2)
    ]
    assert read_files(mine) == {"2024/名人戦.kif": FINISHED_KIF}


def test_one_file_and_the_home_folder(stages, mine, monkeypatch):
    monkeypatch.setenv("HOME", str(mine))
    assert list(stages.fetch("relay", "folder", "~/2024/名人戦.kif")) == ["own/relay/名人戦.kif"]


def test_the_copy_follows_the_folder(stages, mine):
    stages.fetch("relay", "folder", mine)
    (mine / "2024/名人戦.kif").rename(mine / "moved.kif")
    assert list(stages.fetch("relay", "folder", mine)) == ["own/relay/moved.kif"]


def test_litter_is_left_but_other_dot_files_are_taken(stages, mine):
    litter = [".DS_Store", "Thumbs.db", "__MACOSX/a.kif", "._a.kif", ".git/HEAD", "Desktop.ini"]
    write_files(mine, dict.fromkeys([*litter, ".json"], "x"))
    assert list(stages.fetch("relay", "folder", mine)) == [
        "own/relay/.json",
        "own/relay/2024/名人戦.kif",
    ]


def test_links_are_followed_but_not_in_circles(stages, mine, tmp_path):
    (mine / "more").symlink_to(write_files(tmp_path / "elsewhere", {"b.kif": "x"}))
    (mine / "2024/again").symlink_to(mine)
    assert list(stages.fetch("relay", "folder", mine)) == [
        "own/relay/2024/名人戦.kif",
        "own/relay/more/b.kif",
    ]


def test_a_name_that_is_not_utf8(stages, tmp_path):
    try:
        write_files(tmp_path / "zip", {os.fsdecode("棋.kif".encode("cp932")): FINISHED_KIF})
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    stages.fetch("relay", "folder", tmp_path / "zip")
    assert columns(stages.games("relay").games, "game_id") == [r"own/relay/\x8a\xfb"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("typo", "typo: no such file or folder"),
        ("empty", "empty: the folder holds no files"),
        ("broken", "link: a broken link"),
        (".", "overlaps its own copy"),
        ("results/raw/folder/own/relay/2024", "overlaps its own copy"),
    ],
)
def test_a_folder_that_cannot_serve_is_named(stages, mine, tmp_path, name, cause):
    stages.fetch("relay", "folder", mine)
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/link").symlink_to("nowhere")
    before = read_files(stages.results)
    with pytest.raises(InputError, match=cause):
        stages.fetch("relay", "folder", tmp_path / name)
    assert read_files(stages.results) == before


@pytest.mark.parametrize(
    ("origin", "cause"),
    [("folder", "names none"), ("live", "no live service"), ("pinned", "unknown origin")],
)
def test_an_origin_that_cannot_serve(stages, origin, cause):
    with pytest.raises(KibitzError, match=f"annotated: .*{cause}"):
        stages.fetch("annotated", origin)
