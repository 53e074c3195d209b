import json

import pytest
from corpora.material import COMMIT, pin_of, split_lists, tar_gz, write_files
from corpora.stages import columns

from kibitz.errors import KibitzError

LIST = "/list_annotated.pl?u=all&c=0&sb=0&rm=0&rn=0&rx=9999&sr=0&p="
NEXT = '<table class="paginator"><tr><td>2</td><td><a title="next page">»</a></td></tr></table>'
ABOUT = """<div style="padding: 4px 0px; line-height: 150%;">
<b>Café chess</b>
<a>ann</a> (1500) vs. <a>bob</a> (1480)
Annotated by: ann
Chess opening: Open game (C20)</div>"""


def path(number):
    return f"/annotation.pl/g?gm={number}"


def game_page(entries, more=False):
    rows = (
        f'<tr><td style="vertical-align: top; width: 20%;">\n{moves.replace(" ", "&nbsp;")}'
        '<script><!--\ndraw("1. h4");\n--></script></td>'
        f'<td style="vertical-align: top;">{comment}</td></tr>'
        '<tr><td colspan=2><div class="hlt_text">A reader agrees.</div></td></tr>'
        for moves, comment in entries.items()
    )
    return f'{ABOUT}<table class="dialog">{"".join(rows)}</table>{NEXT * more}'


def list_page(*numbers, more=False):
    rows = (f'<tr class="evn_list"><td><a href="/u"></a><a href="{path(n)}"></a>' for n in numbers)
    return f'<a href="{path(99)}">Featured</a><table>{"".join(rows)}</table>{NEXT * more}'


def numbers(files):
    return [int(name[15:-5]) for name in files if name.endswith(".json")]


@pytest.fixture
def crawl(live, site, pin):
    lists = split_lists(train=[1, 2, 3, 4], valid=[5], test=[6])
    pin("gameknot", "chess/gameknot-split", pin_of(lists, ["*.p"]))
    site[f"/github/owner/repo/archive/{COMMIT}.tar.gz"] = tar_gz(lists)
    for number in range(1, 8):
        site[path(number)] = game_page({"1. d4": "Quiet."})
    return lambda **changes: live("gameknot", **changes)


def test_a_game_is_read_over_all_its_pages(crawl, site, stages, waits):
    site[path(6)] = game_page({"1. e4": "Mine &amp; yours.<br>Déjà vu,<br>\nagain."}, more=True)
    site[f"{path(6)}&pg=1"] = game_page({"1... e5 2. Nf3": "<b>Usual</b> &lt;3"}, more=True)
    site[f"{path(6)}&pg=2"] = game_page({"2... Nc6": ""})
    saved = json.loads(crawl()["chess/gameknot/6.json"])
    assert saved.pop("url").endswith(path(6))
    assert saved == {
        "moves": {
            "1. e4": "Mine & yours.\nDéjà vu,\nagain.",
            "1... e5 2. Nf3": "Usual <3",
            "2... Nc6": "",
        },
        "gameName": "Café chess",
        "players": "ann (1500) vs. bob (1480)",
        "opening": "Open game (C20)",
    }
    assert waits == [10] * 7
    rows = stages.games("gameknot")
    assert columns(rows.games, "game_id", "split", "plies", "repeats_train")[3:] == [
        ("chess/gameknot/4", "train", 1, False),
        ("chess/gameknot/5", "valid", 1, True),
        ("chess/gameknot/6", "test", 4, False),
    ]
    assert rows.rejects == []


def test_the_sites_own_list_is_paged_through(crawl, site):
    site[f"{LIST}0"], site[f"{LIST}1"] = list_page(7, 2, more=True), list_page(2, 1)
    assert numbers(crawl(listing="site")) == [1, 2, 7]
    assert site.asked()[1:] == [f"{LIST}0", path(7), path(2), f"{LIST}1", path(1)]
    assert (numbers(crawl(listing="site", games=1)), site.asked()) == ([7], [])


def test_a_list_that_goes_round_in_a_circle_ends(crawl, site):
    site[f"{LIST}0"] = site[f"{LIST}1"] = list_page(1, more=True)
    assert numbers(crawl(listing="site")) == [1]


def test_an_error_page_is_not_kept_as_the_list(crawl, site):
    site[f"{LIST}0"] = ("<p>Too busy</p>", list_page(1))
    with pytest.raises(KibitzError, match="lists no games"):
        crawl(listing="site")
    assert numbers(crawl(listing="site")) == [1]


def test_a_stopped_crawl_resumes_and_mends_damaged_files(crawl, site, stages):
    site[f"{LIST}0"] = list_page(1, 2, 3)
    site[path(3)] = (403, game_page({"1. c4": ""}))
    with pytest.raises(KibitzError, match="gm=3: HTTP 403"):
        crawl(listing="site")
    assert not stages.part("files", "gameknot").exists()
    write_files(stages.results / "raw/live/chess/gameknot", {"1.json": '{"moves": {"1.'})
    site.asked()
    assert (numbers(crawl(listing="site")), site.asked()) == ([1, 2, 3], [path(1), path(3)])


@pytest.mark.parametrize("page", ["", "&pg=1"])
@pytest.mark.parametrize("answer", [404, "<p>No such annotation</p>"])
def test_a_game_that_is_gone_or_partial_is_left_out(crawl, site, caplog, page, answer):
    site[path(2)] = game_page({"1. e4": ""}, more=True)
    site[path(2) + page] = answer
    assert numbers(crawl()) == [1, 3, 4, 5, 6]
    assert "gm=2" in caplog.text


def test_a_game_whose_pages_go_round_in_a_circle_is_left_out(crawl, site):
    site[path(2)] = site[f"{path(2)}&pg=1"] = game_page({"1. e4": ""}, more=True)
    assert numbers(crawl()) == [1, 3, 4, 5, 6]


def test_a_new_layout_stops_the_crawl(crawl, site):
    for number in range(1, 7):
        site[path(number)] = "<main>1. e4</main>"
    with pytest.raises(KibitzError, match="5 games in a row cannot be read"):
        crawl()
