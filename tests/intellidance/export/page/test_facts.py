"""What the page holds, checked against the trace without a browser."""

from html.parser import HTMLParser
from itertools import combinations_with_replacement
from math import prod

import numpy as np
import pytest

from intellidance.explain.cells import PairTable
from intellidance.explain.numbers import parsed
from intellidance.export.briefs import told_apart
from intellidance.export.page.gram import gram
from intellidance.export.page.plane import HEIGHT, WIDTH, plane
from intellidance.timeline.curves import value_at
from intellidance.timeline.events import Compared, Scoring
from intellidance.timeline.screen import Text
from intellidance.timeline.world import Scatter
from tests.support.calculator import calculated
from tests.support.films import each_of
from tests.support.runs import LECTURES

GUESSING = ["dances", "voted", "ties", "reviews", "rings"]
PAIRED = ["dances", "strings", "voted", "svm", "reviews", "combined", "rings", "incomes"]
EVERY_RUN = each_of([f"run: {name}" for name in LECTURES], ())


def reads_as(value, shown):
    return abs(value - float(parsed(shown))) <= 0.5001 * 10.0 ** parsed(shown).as_tuple().exponent


@pytest.mark.parametrize("name", GUESSING)
def test_each_guess_of_the_film_is_a_question_with_the_traces_answer(made, name):
    page = made(name)
    scorings = [event for event in page.timeline.events() if isinstance(event, Scoring)]
    assert len(page.lesson["turns"]) == len(scorings) > 0
    for turn in page.lesson["turns"]:
        example, step, total, told = (turn[key] for key in ("example", "step", "total", "told"))
        verdict = page.trace.predict(step) if step else page.trace.scores[example]
        assert (verdict.example, verdict.guess) == (example, turn["guess"]["label"])
        assert told["label"] == page.run.label(example)
        assert told["mistake"] == (step in page.trace.marks if step else page.run.is_wrong(example))
        assert sum(parsed(term["text"]) for term in turn["terms"]) == parsed(total["text"])
        times = [turn["start"], *(term["at"] for term in turn["terms"]), turn["ask"]]
        times += [total["at"], turn["guess"]["at"], told["at"], turn["end"]]
        assert times == sorted(times) and turn["ask"] < total["at"]


@pytest.mark.parametrize("name", GUESSING)
def test_the_paused_picture_has_the_terms_and_not_the_total(made, name):
    page = made(name)
    for turn in page.lesson["turns"]:
        start, beat = [timed for timed in page.timeline.timed() if timed[0] <= turn["ask"]][-1]
        seen = [
            node.text
            for node in beat.picture.screen
            if isinstance(node, Text) and value_at(node.opacity, turn["ask"] - start)
        ]
        assert "?" in seen and f"= {turn['total']['text']}" not in seen
        assert all(term["text"] in seen for term in turn["terms"])
        assert not any(s.start < turn["ask"] - start < s.start + s.seconds for s in beat.speech)


@pytest.mark.parametrize("name", ["dances", "ties"])
def test_a_mark_is_listed_after_the_mistake_that_earns_it(made, name):
    page = made(name)

    def listed(example, time):
        marks = (m for m in page.lesson["marks"] if m["example"] == example and m["at"] <= time)
        return [0, *(mark["count"] for mark in marks)][-1]

    for turn in (turn for turn in page.lesson["turns"] if turn["step"]):
        example, step = turn["example"], turn["step"]
        assert listed(example, turn["told"]["at"]) == page.run.marks(example, step)
        assert listed(example, turn["end"]) == page.run.marks(example, step + 1)


@pytest.mark.parametrize("name", PAIRED)
def test_every_compared_pair_of_shown_examples_has_a_square_and_no_other_has(made, name):
    page = made(name)
    shown = sorted(page.timeline.cast)
    assert sorted(map(int, page.lesson["examples"])) == shown
    kept = [ids for ids in combinations_with_replacement(shown, 2) if page.trace.compared(*ids)]
    assert sorted(tuple(sorted(pair["ids"])) for pair in page.lesson["pairs"]) == kept
    columns = gram(page.run, shown, []).columns
    assert all(a in columns or b in columns for a, b in kept)


def test_examples_beyond_the_pool_come_under_the_block(made):
    page = made("reviews")
    found = gram(page.run, list(page.timeline.cast), [])
    block, beyond = found.rows[: found.block], found.rows[found.block :]
    assert beyond and len(found.columns) < len(found.rows)
    assert all((a, b) in found.squares for a in block for b in block)
    assert [page.run.label(e) for e in block] == sorted(map(page.run.label, block), reverse=True)


@pytest.mark.parametrize("name", [*PAIRED, *EVERY_RUN])
def test_every_pair_works_on_a_calculator_and_opens_on_a_piece_of_weight(made, name):
    page = made(name)
    gives_pieces = name != "run: own kernel"  # which gives only its value
    assert page.lesson["pairs"]
    assert any(pair["pieces"] for pair in page.lesson["pairs"]) == gives_pieces
    for pair in page.lesson["pairs"]:
        assert pair["value"] == page.run.pair(*pair["ids"]).value
        assert reads_as(page.trace.value(*pair["ids"]), pair["value"])
        if not pair["pieces"]:
            continue
        amounts = [piece["amount"] for piece in pair["pieces"]] + (pair["rest"] or [])[1:]
        if pair["method"] == "by_nearness":
            assert reads_as(prod(calculated(amount[1:]) for amount in amounts), pair["total"])
            continue
        assert parsed(amounts[0]) and sum(map(parsed, amounts)) == parsed(pair["total"])
        working, _, result = pair.get("working", f"{pair['total']} = {pair['value']}").rpartition(
            " = "
        )
        assert result == pair["value"] and reads_as(calculated(working), result)


@pytest.mark.parametrize("name", ["dances", "strings", "reviews"])
def test_a_piece_lights_the_same_things_in_both_cards(made, name):
    lesson = made(name).lesson

    def lit(card, places):
        if card["type"] == "tree":
            return {card["labels"][place] for place in places}
        return {card["text"][slice(*card["spans"][place])].lower() for place in places}

    for pair in lesson["pairs"]:
        cards = [lesson["examples"][str(example)]["card"] for example in pair["ids"]]
        for piece in pair["pieces"]:
            in_a, in_b = map(lit, cards, piece["lit"])
            assert in_a == in_b != set()


@pytest.mark.parametrize("name", ["dances", "strings", "reviews"])
def test_the_pairs_that_the_film_compares_have_its_sides_and_its_table(made, name):
    page, tables = made(name), 0
    pairs = {tuple(pair["ids"]): pair for pair in page.lesson["pairs"]}
    ids = [(e.a, e.b) for e in page.timeline.events() if isinstance(e, Compared)][-1]
    assert ids in pairs
    for ids, pair in pairs.items():
        if table := pair.get("table"):
            films = PairTable(page.run.pair(*ids), page.trace.cells(*ids))
            cells = [(tuple(cell["place"]), cell["value"]) for cell in table["cells"]]
            assert cells == [(cell.place, cell.value) for cell in films.cells]
            amounts = [value for _, value in cells] + [table["rest"] or "0"]
            assert sum(map(parsed, amounts)) == parsed(table["total"])
            tables += 1
    assert tables


def test_two_rows_come_to_one_number_by_the_long_way_and_the_short(made):
    tables = [pair["table"] for pair in made("incomes").lesson["pairs"] if "table" in pair]
    assert tables
    for table in tables:
        products = [term[3] for term in table["terms"]] + [table["rest"] or "0"]
        assert sum(map(parsed, products)) == parsed(table["total"])
        working, result = table["shortcut"].split(" = ")
        assert result == table["total"] and reads_as(calculated(working), result)


def test_rows_are_in_their_own_units_under_the_films_class_names(made):
    lesson = made("incomes").lesson
    assert lesson["classes"] == {"1": "renewed", "-1": "not renewed"}
    for example in lesson["examples"].values():
        father, _, town = (value[1] for value in example["card"]["values"])
        assert int(father) >= 20_000 and town in ("Ayr", "Ely")


def test_the_floor_has_the_films_points_and_no_others(made):
    page = made("rings")
    # Each act lays the floor out at a size of its own.
    nodes = (n for beat in page.timeline.beats for n in beat.picture.world if n.act == "learning")
    points = {(p[0], p[2], n.label) for n in nodes if isinstance(n, Scatter) for p in n.points}
    dots = plane(page.timeline, page.run).dots
    assert len(dots) < page.run.end.train
    assert len({dot[:3] for dot in dots}) == pytest.approx(len(points), abs=2)
    assert made("nobody").lesson["moments"] == made("dances").lesson["moments"] == []


def test_the_boundary_lies_where_the_marks_so_far_score_zero(made):
    page = made("rings")
    trace, (left, right, bottom, top) = page.trace, page.trace.floor.bounds
    marks = [(trace.item(m.example).values, m.label) for m in trace.marks.values()]
    assert [m["mistakes"] for m in page.lesson["moments"]] == [0, *trace.floor.moments]
    for moment in page.lesson["moments"][2:]:
        lines = [
            np.array(part.replace("l", " ").split(), int)
            for part in moment["boundary"].split("M")[1:]
        ]
        points = np.concatenate(
            [line.reshape(-1, 2).cumsum(axis=0) for line in lines] or [np.zeros((0, 2))]
        )

        def scores(dx, dy, points=points, count=moment["mistakes"]):
            x = left + (points[:, 0] + dx) / WIDTH * (right - left)
            y = top - (points[:, 1] + dy) / HEIGHT * (top - bottom)
            x, y = (
                (own - c.mean) / c.scale for own, c in zip((x, y), trace.start.columns, strict=True)
            )
            return sum(
                s * np.exp(-2 * ((x - a) ** 2 + (y - b) ** 2)) for (a, b), s in marks[:count]
            )

        around = np.array(
            [scores(*step) for step in ((20, 0), (-20, 0), (0, 16), (0, -16), (0, 0))]
        )
        assert ((around.min(axis=0) < 0) & (around.max(axis=0) > 0)).all()
    assert len(points) > 50


def test_texts_that_begin_alike_are_cut_where_they_differ():
    texts = [f"see https://example.org/teaching/week-{n}/notes.html" for n in (1, 2)]
    cut = told_apart([*texts, texts[0], "short", "👩‍🔬" * 30], 20)
    assert cut == [
        "see…/week-1/notes.h…",
        "see…/week-2/notes.h…",
        "see…/week-1/notes.h…",
        "short",
        "👩‍🔬" * 19 + "…",
    ]


def test_users_text_makes_no_elements(made, markup):
    class Tags(HTMLParser):
        def __init__(self):
            super().__init__()
            self.opened, self.text = [], ""

        def handle_starttag(self, tag, attributes):
            self.opened.append(tag)

        def handle_data(self, data):
            self.text += data

    tags = Tags()
    tags.feed(made("markup").path.read_text("utf-8"))
    assert tags.opened.count("script") == 2
    assert not {"img", "inter"} & set(tags.opened)
    assert markup in tags.text
