"""A worksheet and its answer key. The data reach Typst as JSON strings, never as source."""

import json
from collections.abc import Sequence
from decimal import Decimal
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import typst

from intellidance import typeset
from intellidance.explain.cells import PairTable
from intellidance.explain.columns import shortcut
from intellidance.explain.exhibits import Exhibit
from intellidance.explain.features import listing
from intellidance.explain.gram import gram
from intellidance.explain.numbers import number, parsed, plainly, written
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from intellidance.explain.splits import spans
from intellidance.export import printed
from intellidance.export.briefs import told_apart, visible
from intellidance.export.exercises import Exercise, small_kernel
from intellidance.export.rules import rule
from intellidance.export.staged import WorkedStep, staged, steps
from intellidance.theme import load_theme
from intellidance.timeline.beats import Timeline
from intellidance.typeset.fonts import INTER
from perceptron_core.examples import Label
from perceptron_core.learners.perceptron import guess
from perceptron_core.trace.record import Trace
from perceptron_core.trees import Tree

Shown = dict[str, Any]

_DANCERS, _PASSES = 4, 2
_CANDIDATES = 14  # among whom the dancers are chosen
_TOKEN, _NAME = 16, 28  # letters of a token or label, and of a column's name
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def write_worksheet(timeline: Timeline, trace: Trace, folder: Path) -> None:
    """Write worksheet.pdf and answers.pdf."""
    data = json.dumps(problems(timeline, trace), ensure_ascii=False)
    typeset.require_fonts([data])
    needed = (INTER, *typeset.fonts_used("".join(sorted(set(data)))))
    fonts = typst.Fonts(False, font_paths=sorted({str(font.parent) for font in needed}))
    template = (files("intellidance_assets") / "worksheet.typ").read_bytes()
    for sheet in ("worksheet", "answers"):
        pdf = typst.compile(template, font_paths=fonts, sys_inputs={"data": data, "sheet": sheet})
        assert isinstance(pdf, bytes)
        (folder / f"{sheet}.pdf").write_bytes(pdf)


def problems(timeline: Timeline, trace: Trace) -> Shown:
    """All that the two sheets show."""
    run = Run(trace)
    train, test = staged(timeline, run)
    exercise = small_kernel(run, train + test, timeline.cast, timeline.pair or ())
    return {
        "title": visible(timeline.title, 90),
        "classes": [visible(name, 30) for name in (timeline.positive, timeline.negative)],
        "inks": load_theme("light").inks,
        "kernel": _kernel(exercise),
        "perceptron": _perceptron(run, train[:_CANDIDATES], test[:1], set(timeline.cast)),
    }


# A kernel by hand


def _kernel(exercise: Exercise) -> Shown:
    pair, table = exercise.pair, exercise.table
    selves = pair.self_values and [plainly(value) for value in pair.self_values]
    shown: Shown = {"selves": selves, "normalized": pair.value}
    if not table:
        return shown | _terms(exercise)
    form = _trees(exercise) if table.is_tree else _stretches(exercise, table)
    cells = {cell.place: cell for cell in table.cells}
    rows, columns = form.pop("places")
    grid = [[cells[a, b].value if (a, b) in cells else "0" for b in columns] for a in rows]
    built = table.lessons(2)[-1] if any(cell.sources for cell in table.cells) else None
    sums = built and (built.numbers if table.is_tree else " + ".join(f.amount for f in built.feeds))
    example = built and (rows.index(built.place[0]), columns.index(built.place[1]), sums)
    return (
        shown | form | {"rule": rule(table), "grid": grid, "value": table.total, "built": example}
    )


def _stretches(exercise: Exercise, table: PairTable) -> Shown:
    places = table.rows, table.columns
    tokens = [
        [exhibit.name_of([place]) for place in some]
        for exhibit, some in zip(table.pair.exhibits, places, strict=True)
    ]
    names = iter(told_apart([*tokens[0], *tokens[1]], _TOKEN))
    return {
        "form": table.kernel,
        "cards": [printed.stretch(each.source, each.places) for each in exercise.cuttings],
        "places": places,
        "edges": [[next(names) for _ in some] for some in tokens],
        "decay": exercise.decayed and _decay(exercise.decayed),
    }


def _decay(pair: Pair) -> Shown | None:
    """What the shared piece of two tokens with the widest gaps weighs."""
    found = [(p.name, its) for p in pair.pieces if p.size == 2 and (its := spans(pair, p))]
    if not found:
        return None
    name, widest = max(found, key=lambda each: each[1].a + each[1].b)
    return {"piece": visible(name, 2 * _TOKEN), **widest._asdict()}


def _trees(exercise: Exercise) -> Shown:
    cards, places, edges = [], [], []
    for cutting in exercise.cuttings:
        tree = cutting.piece.tree
        inner = [node for node, children in enumerate(tree.children) if children]
        labels = [visible(label, _TOKEN) for label in tree.labels]
        for count, node in enumerate(inner, 1):
            labels[node] += str(count).translate(_LOWERED)
        cards += printed.cards([Exhibit(Tree(tuple(labels), tree.parents))])
        places.append(inner)
        edges.append([labels[node] for node in inner])
    sources = told_apart([cutting.source.text for cutting in exercise.cuttings], 34)
    return {"form": "tree", "cards": cards, "places": places, "edges": edges, "sources": sources}


def _terms(exercise: Exercise) -> Shown:
    pair = exercise.pair
    terms = listing(pair, number(pair.share.raw or 0))
    assert terms  # its rest is the constant term
    listed = zip(pair.explanation.table, terms.features, strict=True)
    return {
        "form": "row",
        "cards": [printed.row(each.source, each.places) for each in exercise.cuttings],
        "features": told_apart(pair.exhibits[0].names.features, _NAME),
        "powers": exercise.powers,
        "values": [[value.text for value in exhibit.values] for exhibit in pair.exhibits],
        "terms": [((), terms.rest), *((column.term, each.product) for column, each in listed)],
        "short": shortcut(pair, terms.total),
        "value": terms.total,
    }


# Be the machine


class _Worked(NamedTuple):
    """The perceptron on a few training examples."""

    group: Sequence[int]
    labels: list[Label]
    table: list[list[str]]  # of kernel values, with a further row for the test
    exponent: int
    taken: list[WorkedStep]


def _worked(run: Run, group: Sequence[int], test: list[int]) -> _Worked:
    """It learns from the table as printed, so that the answers follow with its rounding."""
    cells, exponent = gram(run, [*group, *test])
    table = [[cells[a, b].text for b in group] for a in (*group, *test)]
    values = np.array([[float(parsed(text)) for text in row] for row in table[: len(group)]])
    labels = [run.trace.examples[example].label for example in group]
    return _Worked(group, labels, table, exponent, steps(labels, values, _PASSES, run.start.ties))


def _perceptron(run: Run, train: list[int], test: list[int], shown: set[int]) -> Shown:
    tried = (_worked(run, group, test) for group in combinations(train, min(_DANCERS, len(train))))
    group, labels, table, exponent, taken = max(tried, key=lambda each: _merit(each, shown))

    def working(row: int, marks: Sequence[int]) -> Shown:
        terms = [term for term in zip(marks, labels, table[row], strict=True) if term[0]]
        score = sum((count * label * parsed(text) for count, label, text in terms), Decimal())
        sums = " ".join(_term(*term) for term in terms)
        return {
            "dancer": row,
            "sum": sums,
            "score": written(score, True),
            "guess": guess(float(score)),
        }

    before = [(0,) * len(group), *(step.marks for step in taken)]
    exhibits = [run.exhibit(example) for example in (*group, *test)]
    return {
        "kernel": visible(run.start.kernel, 120),
        "ties": run.start.ties,
        "dancers": [
            {"label": exhibit.label, "card": card}
            for exhibit, card in zip(exhibits, printed.cards(exhibits), strict=True)
        ],
        "table": table,
        "exponent": exponent,
        "steps": [
            working(step.turn.example, marks) | {"pass": step.turn.epoch, "mistake": step.mistake}
            for step, marks in zip(taken, before, strict=False)
        ],
        "marks": before[-1],
        "test": working(len(group), before[-1]) if test else None,
    }


def _merit(worked: _Worked, shown: set[int]) -> tuple[int, ...]:
    """What makes a good exercise, the most important first."""
    labels, taken, marks = worked.labels, worked.taken, worked.taken[-1].marks
    return (
        len(set(labels)) == 2,
        len({label for label, count in zip(labels, marks, strict=True) if count}) == 2,
        len(shown.intersection(worked.group)),
        0 in marks,
        all(step.turn.score for step in taken[1:]),  # no ties after the first
        sum(marks) >= 3,
        not taken[-1].mistake,
        sum(labels) == 0,
    )


def _term(count: int, label: int, value: str) -> str:
    times = "" if count == 1 else f"{count} × "
    return f"{'+' if label > 0 else '−'} {times}{f'({value})' if value[0] == '−' else value}"
