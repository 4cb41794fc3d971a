"""A worksheet and its answer key. The data reach Typst as JSON strings, never as source."""

import json
from collections.abc import Sequence
from importlib.resources import files
from itertools import combinations
from math import floor, log10
from pathlib import Path
from typing import Any

import numpy as np
import typst

from intellidance import typeset
from intellidance.explain.numbers import places_for, rounded, written
from intellidance.export.exercises import figure, small_kernel, visible
from intellidance.export.staged import Step, content, gram, name, scores, staged, steps
from intellidance.theme import load_theme
from intellidance.timeline.beats import Timeline
from intellidance.typeset.fonts import INTER
from intellidance.typeset.writing import runs_leftwards
from perceptron_core.learners.perceptron import guess
from perceptron_core.learners.scores import Floats
from perceptron_core.trace.events import Example
from perceptron_core.trace.record import Trace

_DANCERS, _PASSES = 4, 2
_DATA_SHOWN = 80  # characters of each dancer's example


def write_worksheet(timeline: Timeline, trace: Trace, folder: Path) -> None:
    """Write worksheet.pdf and answers.pdf."""
    data = json.dumps(problems(timeline, trace), ensure_ascii=False)
    typeset.require_fonts([data])
    needed = (INTER, *typeset.fonts_used("".join(sorted(set(data)))))
    fonts = typst.Fonts(False, font_paths=sorted({str(font.parent) for font in needed}))
    template = (files("intellidance_assets") / "worksheet.typ").read_bytes()
    for sheet in ("worksheet", "answers"):
        pdf = typst.compile(
            template,
            font_paths=fonts,
            sys_inputs={"data": data, "sheet": sheet},
        )
        assert isinstance(pdf, bytes)
        (folder / f"{sheet}.pdf").write_bytes(pdf)


def problems(timeline: Timeline, trace: Trace) -> dict[str, Any]:
    """All that the two sheets show."""
    train, test = staged(timeline, trace)
    exercise = small_kernel(trace, train, timeline.pair or ())
    k, a, b = exercise.kernel, exercise.a, exercise.b
    norm = (k(a, a) * k(b, b)) ** 0.5
    return {
        "title": visible(timeline.title, 90),
        "classes": [visible(name, 30) for name in (timeline.positive, timeline.negative)],
        "right_to_left": isinstance(a, tuple) and runs_leftwards(" ".join(a)),
        "inks": load_theme("light").inks,
        "kernel": exercise.shown
        | {
            "form": exercise.form,
            "names": [visible(name(timeline, trace.examples[e])) for e in exercise.examples],
            "value": figure(k(a, b)),
            "selves": [figure(k(x, x)) for x in (a, b)],
            "normalized": written(rounded(k(a, b) / norm, 2)) if norm else None,
        },
        "perceptron": _perceptron(timeline, trace, train, test),
    }


def _perceptron(
    timeline: Timeline, trace: Trace, train: list[Example], test: list[Example]
) -> dict[str, Any]:
    """The answers follow from the table as printed, rounding included."""
    values, power, places = _printable(gram(trace, train + test, train))

    def run(group: Sequence[int]) -> list[Step]:
        table = values[np.ix_(group, group)]
        return steps([train[i].label for i in group], table, _PASSES, trace.start.ties)

    def show(value: float, signed: bool = False) -> str:
        return written(rounded(value, places), signed)

    def interest(group: Sequence[int]) -> tuple[bool, ...]:
        labels, taken = [train[i].label for i in group], run(group)
        tested = scores(labels, taken[-1].marks, values[len(train) :, group])
        return *_virtues(labels, taken), bool(test) and tested[0] * test[0].label > 0

    groups = combinations(range(len(train)), min(_DANCERS, len(train)))
    group = max(groups, key=interest)
    labels, taken = [train[i].label for i in group], run(group)
    rows = [*group, *range(len(train), len(values))[:1]]
    table = values[np.ix_(rows, group)]

    def working(row: int, marks: Sequence[int]) -> dict[str, Any]:
        score = scores(labels, marks, table)[row]
        terms = [
            ("" if count == 1 else f"{count} × ", label, show(value))
            for count, label, value in zip(marks, labels, table[row], strict=True)
            if count
        ]
        return {
            "dancer": row,
            "sum": _sum(terms),
            "score": show(score, True),
            "guess": guess(score),
        }

    before = [(0,) * len(group), *(step.marks for step in taken)]
    return {
        "kernel": visible(trace.start.kernel, 120),
        "ties": trace.start.ties,
        "power": power,
        "dancers": [
            {
                "name": visible(name(timeline, dancer)),
                "label": dancer.label,
                "data": visible(content(dancer, trace, _DATA_SHOWN), _DATA_SHOWN),
            }
            for dancer in [train[i] for i in group] + test[:1]
        ],
        "table": [[show(value) for value in row] for row in table],
        "steps": [
            working(step.turn.example, marks) | {"pass": step.turn.epoch, "mistake": step.mistake}
            for step, marks in zip(taken, before, strict=False)
        ],
        "marks": before[-1],
        "test": working(len(group), before[-1]) if test else None,
    }


def _printable(values: Floats) -> tuple[Floats, int, int]:
    """The values in units of a power of ten and rounded; that power; and the decimal places."""
    top = float(np.abs(values).max())
    power = 0 if top == 0 or 0.01 <= top < 1000 else floor(log10(top))
    values = values / 10.0**power
    places = places_for(values.ravel().tolist())
    return values.round(places), power, places


def _virtues(labels: Sequence[int], taken: list[Step]) -> tuple[bool, ...]:
    """A good run has both classes, marks of both shapes, a dancer with none, and a clean end."""
    marks = taken[-1].marks
    return (
        len(set(labels)) == 2,
        len({label for label, count in zip(labels, marks, strict=True) if count}) == 2,
        0 in marks,
        all(step.turn.score for step in taken[1:]),
        sum(marks) >= 3,
        not taken[-1].mistake,
        sum(labels) == 0,
    )


def _sum(terms: Sequence[tuple[str, int, str]]) -> str:
    return " ".join(
        f"{'+' if label > 0 else '−'} {times}{f'({value})' if value[0] == '−' else value}"
        for times, label, value in terms
    )
