"""The heat map, its pairs and the floor, in a browser."""

import pytest

pytestmark = pytest.mark.slow

# Where each of some words stands in an element: its left, top and width.
PLACES = """b.map((word) => {
    const walker = document.createTreeWalker($(a), NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(word));
    const range = new Range(), start = walker.currentNode.data.indexOf(word);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + word.length);
    const { x, y, width } = range.getBoundingClientRect();
    return [x, y, width];
})"""
# Whether something lit can be seen in each card, without scrolling within it.
LIT_IN_SIGHT = """$$("#both .face").map((face) => {
    const outer = face.getBoundingClientRect();
    const lit = face.querySelector(".node.lit, mark.lit").getBoundingClientRect();
    const across = Math.min(lit.left - outer.left, outer.right - lit.right);
    return Math.min(across, lit.top - outer.top, outer.bottom - lit.bottom) > -2;
})"""


def open_pair(page, a, b):
    page.click(f'[data-pair="{a},{b}"]')


def in_cards(page, selector):
    found = "[...figure.querySelectorAll(a)].map((each) => each.textContent)"
    return page.js(f"$$('#both figure').map((figure) => {found})", selector)


def face_with(page, word):
    """A selector for the open card that has this word."""
    index = next(n for n, text in enumerate(page.texts("#both .face"), 1) if word in text)
    return f"#both figure:nth-child({index}) .face"


def test_the_heat_map_works_by_keyboard_and_lights_both_trees(visit, made):
    page = visit("dances")
    open_pair(page, 1, 0)
    leap = ["leap", "step", "glissade", "spring", "land", "fondu"]
    assert in_cards(page, ".node.lit") == [leap, leap]
    page.press("ArrowRight")
    ids = tuple(map(int, page.js("document.activeElement.dataset.pair").split(",")))
    assert ids[0] == 1 != ids[1] != 0
    assert page.text(".value") == f"K = {made('dances').run.pair(*ids).value}"


@pytest.mark.parametrize("size", [(1366, 640), (390, 700), (844, 390)])
@pytest.mark.parametrize("name", ["dances", "deep"])
def test_by_keyboard_both_trees_are_in_the_window_with_each_piece(visit, name, size):
    page = visit(name, *size)
    page.js("$('[data-pair][aria-selected=true]').focus()")
    while not page.js("document.activeElement.name === 'lit'"):
        page.press("Tab")
    lit = set()
    for _ in page.texts("#working input"):
        assert page.in_sight("#both figure") and page.js(LIT_IN_SIGHT) == [True, True]
        lit.add(str(in_cards(page, ".node.lit")))
        page.press("ArrowRight")
    assert len(lit) == len(page.texts("#working input")) > 1


@pytest.mark.parametrize("name", ["dances", "reviews", "svm", "rings", "combined"])
def test_every_square_opens_and_so_does_its_table(visit, name):
    page = visit(name)
    opened = page.js(
        """$$("[data-pair]").map((square) => {
            square.click();
            const texts = [$("#working").textContent];
            if (!$("#tabulate").hidden) {
                $("#tabulate").click();
                texts.push($("#working").textContent);
            }
            return [square.title || "?", $(".value").textContent, texts.join()];
        })"""
    )
    assert all(title == f"K = {value}" for value, title, _ in opened)
    assert not any("undefined" in text or "null" in text for *_, text in opened)
    assert any("not kept" in text for *_, text in opened) == bool(page.texts("td.gap"))


def test_a_cell_of_the_table_shows_what_feeds_it(visit, made):
    page, pairs = visit("strings"), made("strings").lesson["pairs"]
    pair = next(p for p in pairs if any(c["sources"] for c in p.get("table", {}).get("cells", ())))
    table = pair["table"]
    cell = table["cells"][table["opened"]]
    open_pair(page, *pair["ids"])
    page.click("#tabulate")
    assert page.texts(".grid th")[1:] == [name for edge in table["edges"][::-1] for _, name in edge]
    assert page.texts(".grid b") == [each["value"] for each in table["cells"]]
    assert len(page.texts(".grid .feeds")) == len(cell["sources"]) > 0
    *feeds, total = map(int, page.texts("#account td:last-child"))
    assert sum(feeds) == total == int(cell["value"])
    page.click(".grid .chip")
    assert in_cards(page, "mark.lit") == [[table["cells"][0]["name"]]] * 2


def test_a_pair_of_nodes_is_built_from_its_children(visit):
    page = visit("dances")
    open_pair(page, 1, 0)
    page.click("#tabulate")
    assert page.text(".product").startswith("C(leap) = (1 + λ C(step))")
    assert in_cards(page, ".node.lit") == [["leap", "step", "land"]] * 2


def test_a_long_text_is_whole_and_scrolls_to_its_piece_and_the_gap(visit, made):
    page = visit("long")
    open_pair(page, 0, 1)
    assert page.texts("#both .written") == [made("long").run.exhibit(e).text for e in (0, 1)]
    assert in_cards(page, "mark.lit") == [["red", "hen"], ["red hen"]]
    assert in_cards(page, "mark.gap") == [[" fat "], []]
    assert page.js(LIT_IN_SIGHT) == [True, True] and page.in_sight("#both figure")


def test_deep_and_wide_trees_fold_to_fit(visit):
    page = visit("deep")
    open_pair(page, 0, 1)
    assert in_cards(page, ".node.lit") == [["C", "D", "x", "E", "e"]] * 2
    assert len(page.texts(".edge.skip")) == 1
    fits = (
        "(face) => face.scrollWidth <= face.clientWidth && face.scrollHeight <= face.clientHeight"
    )
    assert page.js(f"$$('#both .face').every({fits})")
    page.click("#unfold")
    assert len(in_cards(page, ".node")[1]) == 806


def test_right_to_left_runs_leftwards_and_english_within_it_keeps_its_order(visit):
    page = visit("scripts")
    open_pair(page, 0, 1)
    first, second = page.js(PLACES, face_with(page, "שלום"), ["שלום", "לכם"])
    assert first[0] > second[0] and first[1] == second[1]
    words = ["בקיץ", "San", "Francisco", "Bay", "אוהבים", "אנחנו"]
    lefts = [x for x, *_ in page.js(PLACES, face_with(page, "San"), words)]
    assert lefts == sorted(lefts)
    assert page.js(LIT_IN_SIGHT) == [True, True]
    assert page.js("getComputedStyle($('tr:has([data-pair^=\"1,\"]) bdi')).direction") == "rtl"


def test_an_arrow_of_two_signs_stays_two_signs_and_other_scripts_light_rightly(visit, made):
    page = visit("scripts")
    open_pair(page, 4, 5)
    assert page.texts("#both .written") == [made("scripts").run.exhibit(e).text for e in (4, 5)]
    assert in_cards(page, "mark.lit") == [["today"]] * 2  # after letters of two UTF-16 units
    drawn = """a.map((pieces) => {
        const pen = new OffscreenCanvas(900, 120).getContext("2d");
        pen.font = '100px "Lesson Inter"';
        pen.fontKerning = "none";
        return Math.round(pieces.reduce((sum, piece) => sum + pen.measureText(piece).width, 0));
    })"""
    for text in "a->b", "640x480":
        joined, apart = page.js(drawn, [[text], list(text)])
        assert joined == apart


@pytest.mark.parametrize("width", [1280, 360])
def test_addresses_that_begin_alike_are_told_apart_and_can_be_read_whole(visit, made, width):
    page = visit("scripts", width)
    for example in 2, 3:
        heading = f'tr:has([data-pair^="{example},"]) bdi'
        ((x, _, wide),) = page.js(PLACES, heading, [f"-{example - 1}"])
        assert x + wide < page.js("$(a).getBoundingClientRect().right", heading) - 12
    open_pair(page, 2, 3)
    assert sorted(page.texts("#both .written")) == [
        made("scripts").run.exhibit(e).text for e in (2, 3)
    ]
    assert page.js("$$('#both .face').every((face) => face.scrollWidth <= face.clientWidth)")


@pytest.mark.parametrize("width", [1280, 360])
def test_long_column_names_are_never_cut(visit, width):
    page = visit("incomes", width)
    for names in "#both figure:first-child dt", "#working .chip bdi":
        assert {text[-8:] for text in page.texts(names)} >= {"(father)", "(mother)"}
    uncut = "(each) => each.scrollWidth <= each.clientWidth + 1"
    assert page.js(f"$$('#both dt, #working .chip').every({uncut})")
    assert page.js("$$('#both dd').every((value) => value.clientHeight < 30)")  # on one line


def test_users_text_stays_text(visit, made, markup):
    page = visit("markup")
    open_pair(page, 0, 1)
    assert page.js("document.title") == page.text("h1") == markup
    assert f"a <i> b {markup}" in page.texts("#both .written")
    said = page.js("[...film.textTracks[0].cues].map((cue) => cue.getCueAsHTML().textContent)")
    assert said == [text for _, _, text in made("markup").lesson["captions"]]
    assert any("<b>yes" in text for text in said)


def test_the_slider_steps_the_boundary_through_the_mistakes(visit, made):
    page, made = visit("rings"), made("rings")
    moments, total = made.lesson["moments"], made.run.end.mistakes
    assert page.text("#moment").startswith(f"After mistake {total} of {total}")
    page.js("$('#mistakes').focus()")
    page.press("Home")
    assert page.texts(".dot.marked, #regions path") == []
    for number in range(1, 6):
        page.press("ArrowRight") if number < 3 else page.click("#mistake-after")
        drawn = page.js("[$('#boundary'), $('#earlier')].map((path) => path.getAttribute('d'))")
        assert drawn == [moments[number]["boundary"], moments[number - 1]["boundary"]]
        marked = {mark.example for mark in list(made.trace.marks.values())[:number]}
        assert len(page.texts(".dot.marked")) == len(marked.intersection(made.trace.floor.examples))


def test_an_svm_has_margins_and_support_vectors_but_no_slider(visit, made):
    page = visit("svm")
    assert page.js("$('.stepper').hidden && $('#margins').getTotalLength() > 100")
    assert len(page.texts(".dot.marked")) == len(made("svm").trace.weights)


@pytest.mark.parametrize("name", ["dances", "rings", "markup", "scripts", "incomes", "deep"])
def test_it_fits_a_small_phone(visit, name):
    root = "document.documentElement"
    assert visit(name, width=320).js(f"{root}.scrollWidth <= {root}.clientWidth")
