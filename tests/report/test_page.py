"""The pages of `kibitz ground` and `kibitz annotate`, in Chromium."""

import shutil

import pytest
from grounding_cases import record_of
from playwright.sync_api import sync_playwright

from kibitz.commentary.annotator import annotate
from kibitz.grounding.records import by_best, ground_record
from kibitz.report import page
from kibitz.report.annotated import AnnotatedSection

MARKUP = "</script><img src=x onerror=document.write(1)> &amp; <b>bold</b>"
PGN = f"""[White "<i>Ann</script>"]
1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 {{Better was 3...Nf6 4.d3 Be7. {MARKUP}}}
4. O-O {{Here 4...d6 5.d6 is calm. [%clk 0:01:00]}} *"""
KI2 = """先手：甲
▲７六歩 △３四歩
*<ruby>角<rt>かく</rt></ruby>。ここで▲２二角成△同銀もある。
▲２六歩
"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def grounded(record):
    return page.Section(ground_record(record, by_best(record.game, None)))


@pytest.fixture
def visit(browser, tmp_path):
    faults, requests = [], []

    def open_page(*games, width=1200, section=grounded, address=""):
        sections = (section(record_of(game)).html() for game in games)
        path = tmp_path / "page.html"
        path.write_text("".join([page.header(), *sections, page.footer()]), "utf-8")
        tab = browser.new_page(viewport={"width": width, "height": 700})
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(path.as_uri() + address)
        return tab

    yield open_page
    assert (faults, len(requests)) == ([], 1)


def pieces(tab, *squares):
    return [tab.locator(f'[data-square="{at}"]').get_attribute("data-piece") for at in squares]


def test_a_click_and_the_arrows_walk_a_line(visit):
    tab = visit(PGN)
    tab.click(".named:text-is('Nf6')")
    assert pieces(tab, "f6", "c5", "d3") == ["n", None, None]
    for _ in range(3):
        tab.keyboard.press("ArrowRight")
    assert pieces(tab, "d3", "e7") == ["P", "b"]
    tab.keyboard.press("ArrowLeft")
    assert tab.inner_text(".current") == "d3"
    tab.keyboard.press("Escape")
    assert pieces(tab, "f6", "c5") == [None, "b"]
    tab.keyboard.press("ArrowRight")
    assert pieces(tab, "e1", "f1", "g1") == [None, "R", "K"]


def test_the_board_flips(visit):
    tab = visit(PGN)
    corners = []
    for _ in range(2):
        corners.append(tab.locator(".square").first.get_attribute("data-square"))
        tab.click("button.flip")
    assert corners == ["a8", "h1"]


def test_markup_stays_text(visit):
    tab = visit(PGN, KI2)
    assert MARKUP in tab.locator(".comment").first.inner_text()
    assert tab.title() == "<i>Ann</script>"
    assert tab.locator("img, b, i, ruby").count() == 0
    assert "%clk" not in tab.inner_text("body")


def test_a_slip_is_marked_with_what_it_may_mean(visit):
    assert visit(PGN).get_attribute(".illegal", "data-meant") == "d3?"


def test_shogi_shows_promotions_and_hands(visit):
    tab = visit(KI2)
    tab.click(".named:text-is('▲２二角成')")
    assert tab.inner_text('[data-square="2b"]') == "馬"
    tab.keyboard.press("ArrowRight")
    assert pieces(tab, "2b") == ["s"]
    assert tab.locator(".hand").all_inner_texts() == ["角", "角"]


def test_keys_go_to_the_game_that_was_clicked(visit):
    tab = visit(PGN, KI2)
    tab.locator(".shogi .move").first.click()
    tab.keyboard.press("ArrowRight")
    assert pieces(tab, "3d", "e4") == ["p", None]


@pytest.mark.parametrize("game", [PGN, KI2])
def test_on_a_phone_the_board_stays_in_view(visit, game):
    tab = visit(game, width=360)
    tab.locator(".move").last.click()
    tab.click("button.back")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    board = tab.locator(".board").bounding_box()
    assert board["y"] >= 0
    assert 240 < board["width"] == pytest.approx(board["height"], abs=1)


LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 {<b>Mine</b>} 6. Bxf7+ Ke7 7. Nd5# *"


@pytest.fixture
def annotated(engines):
    return lambda record: AnnotatedSection(annotate(record, engines[record.game]))


def test_the_graph_leads_to_a_blunder_with_its_arrows_and_lines(visit, annotated):
    tab = visit(LEGAL, section=annotated)
    graph = tab.locator(".graph")
    graph.click(position={"x": graph.bounding_box()["width"] * 10 / 13, "y": 20})
    assert tab.inner_text(".current").endswith("Bxd1??")
    assert tab.locator(".side .arrows .better, .side .arrows .reply").count() == 2
    tab.click(".ours[data-at='10'] .named:text-is('5...dxe5')")
    assert tab.get_attribute('.side [data-square="e5"]', "data-piece") == "p"
    assert "<b>Mine</b>" in tab.inner_text(".notes")


def test_an_address_opens_a_position(visit, annotated):
    tab = visit(KI2, LEGAL, section=annotated, address="#2-10")
    assert tab.inner_text(".chess .current").endswith("Bxd1??")
    assert tab.get_attribute(".shogi button.flip", "title") == "反転"


def test_print_shows_diagrams_in_place_of_the_board(visit, annotated):
    tab = visit(LEGAL, section=annotated)
    assert not tab.locator(".diagram").last.is_visible()
    tab.emulate_media(media="print")
    assert tab.locator(".diagram").last.is_visible()
    assert tab.locator('.diagram [data-square="d1"]').last.get_attribute("data-piece") == "b"
    assert not tab.locator(".controls").is_visible()
