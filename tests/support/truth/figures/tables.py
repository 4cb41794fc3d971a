"""A pair's table on the floor and in its trees, and its implicit features written out."""

import re
from itertools import pairwise, product

import numpy as np

from intellidance.timeline.world import Lines
from tests.support.truth.examples import power, reads_as, term_name
from tests.support.truth.figures.reading import reader
from tests.support.truth.numbers import calculate, read, rounds_to, total
from tests.support.truth.sights import rows


def _is_named(example, places, names):
    tokens = (example.tokens[place] for place in places)
    return len(places) == len(names) and all(map(reads_as, names, tokens))


def _windows(example, names):
    places = list(example.tokens)
    runs = (places[first : first + len(names)] for first in range(len(places)))
    return [run for run in runs if _is_named(example, run, names)]


def on_the_floor(sight):
    """The names down the side and along the back, and each figure by its row and column."""
    tiles = next((each.paths for each in sight.nodes(Lines, 0.1) if each.ink == "tile"), None)
    if not tiles:
        return [], [], {}
    xs, _, zs = (sorted(set(axis)) for axis in np.mean(tiles, axis=1).round(2).T)
    side = sorted(
        (t for t in sight.pinned if t.node.pin.x < xs[0] - 0.1), key=lambda t: t.node.pin.z
    )
    back = sorted(
        (t for t in sight.pinned if t.node.pin.z < zs[0] - 0.1), key=lambda t: t.node.pin.x
    )
    cells = {
        (
            np.abs(np.subtract(zs, t.node.pin.z)).argmin(),
            np.abs(np.subtract(xs, t.node.pin.x)).argmin(),
        ): t
        for t in sight.pinned
        if t not in side + back
    }
    return side, back, cells


@reader("table.laying_out table.working table.filling")
def grid(at, sight):
    side, back, cells = on_the_floor(sight)
    if not side:
        return
    true = {(cell.a, cell.b): cell.value for cell in at.pair.table.cells}
    is_full = at.action == "table.filling" and sight is at.end

    def fits(down, along):
        return all(
            rounds_to(true.get((a, b), 0), cells[i, j].text)
            if (i, j) in cells
            else not (is_full and true.get((a, b)))
            for (i, a), (j, b) in product(enumerate(down), enumerate(along))
        )

    names = [[each.text for each in edge] for edge in (side, back)]
    windows = product(_windows(at.pair.a, names[0]), _windows(at.pair.b, names[1]))
    assert any(fits(*each) for each in windows), f"{names}: {[c.text for c in cells.values()]}"
    yield from (*side, *back, *cells.values())


@reader("table.working")
def working(at, sight):
    """What feeds a cell, over their total."""
    table = [row for row in rows(sight.texts) if row[-1].is_number and row[-1].node.ink == "shared"]
    if not table or at.pair.kernel in ("tree", "dependency"):
        return
    *feeds, (result,) = table
    amounts = [row[-1].text for row in feeds]
    assert total(amounts) == read(result.text), f"{amounts} do not make {result.text}"
    assert any(rounds_to(cell.value, result.text) for cell in at.pair.table.cells), result.text
    if sight is at.end:
        assert result.text == at.beat.wordings[-1].facts["value"], "the cell reads otherwise"
    steps = {w.text: w.facts["rows"] + w.facts["columns"] for w in at.wordings("table.apart")}
    for row in (row for row in feeds if len(row) == 3):
        value = calculate(row[1].text, at.pair.decay)
        assert value is not None and rounds_to(value, row[2].text), (
            f"{row[1].text} is {value}, not {row[2].text}"
        )
        for under in (
            each for each in sight.texts if each.text in steps and 0 < each.y - row[0].y < 50
        ):
            assert row[1].text.endswith(power("λ", steps[under.text])), (
                f"{row[1].text}: {under.text}"
            )
    yield from (each for row in table for each in row)


@reader("table.filling")
def summary(at, sight):
    found = {
        name: row[-1]
        for row in rows(sight.texts)
        for name in ("in_sight", "beyond", "all_cells")
        if row[0].text in at.words(f"table.{name}")
    }
    if found and sight is at.end:
        cells = total(each.text for each in on_the_floor(sight)[2].values())
        shown = {name: read(each.text) for name, each in found.items()}
        assert rounds_to(at.pair.raw, found["all_cells"].text), shown
        assert cells == shown.get("in_sight", shown["all_cells"]), (
            f"the cells make {cells}: {shown}"
        )
        assert (
            total([f"{cells:f}", *(found[n].text for n in found if n == "beyond")])
            == shown["all_cells"]
        )
        yield from found.values()


@reader("table.building table.filling")
def node_pairs(at, sight):
    if at.pair.kernel not in ("tree", "dependency"):
        return
    texts, values = sight.texts, []
    for name, shown in pairwise(texts):
        if shown.is_number and shown.node.ink == "shared" and abs(name.x - shown.x) < 2:
            if name.text not in at.words("film.rest"):
                cells = at.pair.cells(name.text)
                assert any(rounds_to(c.value, shown.text) for c in cells), (
                    f"{name.text} {shown.text}"
                )
            values.append(shown.text)
            yield from (name, shown)
    for seen in texts:
        if found := re.fullmatch(r"= (\S+)", seen.text):
            assert total(values) == read(found[1]), f"{values} do not make {found[1]}"
            assert rounds_to(at.pair.raw, found[1]), seen.text
            yield seen
        elif found := re.fullmatch(r"C\((.+?)(?: → (.+?))?\) = (.+)", seen.text):
            cells = at.pair.cells(found[2] or found[1])
            assert any(_is_product(at, c, found[3]) for c in cells), seen.text
            yield seen


def _is_product(at, cell, shown):
    """A count, or a product over children whose counts, from the trace, make the cell's."""
    if "C(" not in shown:
        return rounds_to(cell.value, shown)
    tree = at.pair.a.item
    named = re.findall(r"C\((.+?)\)(?=\))", shown)
    children = tree.children[cell.a] if at.pair.kernel == "tree" else [a for a, _ in cell.children]
    return named == [tree.labels[child] for child in children]


def _column_names(trace, column):
    if not column.label:
        return [term_name(trace, column.term)]
    return " ".join(column.label), f"{column.label[0]} → {' '.join(column.label[1:])}"


@reader("fragments.tabling table.long_way_shown")
def features(at, sight):
    table = rows(sight.texts)
    heads = [at.words(f"fragments.{name}_row") for name in ("first", "second", "product")]
    found = [row[1:] for words in heads for row in table if row[0].text in words]
    if not found:
        return
    first, second, (*products, result) = found
    over = [each for each in sight.texts if 0 < first[0].y - each.y < 110]
    for a, b, shown in zip(first, second, products, strict=False):
        names = [each for each in over if abs(each.x - a.x) < 2]
        name = " ".join(each.text for each in names)
        assert any(
            all(map(rounds_to, (c.a, c.b, c.a * c.b), (a.text, b.text, shown.text)))
            and any(reads_as(name, each) for each in _column_names(at.trace, c))
            for c in at.pair.why.table
        ), f"the trace has no feature {name}: {a.text} × {b.text} = {shown.text}"
        assert rounds_to(read(a.text) * read(b.text), shown.text), (
            f"{a.text} × {b.text} is not {shown.text}"
        )
        yield from (*names, a, b)
    assert total(each.text for each in products) == read(result.text[2:]), result.text
    assert rounds_to(at.pair.raw, result.text[2:]), result.text
    assert at.beat.wordings[-1].facts.get("features", len(first)) == len(first)
    assert at.beat.wordings[-1].facts.get("total", result.text[2:]) == result.text[2:], (
        f"{result.text} is said otherwise"
    )
    yield from (*products, result)
