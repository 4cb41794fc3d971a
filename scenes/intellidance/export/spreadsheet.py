"""A spreadsheet in which a perceptron runs over the staged examples as live formulas.

Each formula is stored with the core's own result, for viewers that do not calculate.
"""

from functools import cache
from pathlib import Path
from typing import Any, get_args

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from intellidance.explain.run import Run
from intellidance.export.briefs import briefs, visible
from intellidance.export.staged import scores, staged, steps
from intellidance.theme import load_theme
from intellidance.timeline.beats import Timeline
from intellidance.timeline.captions import plain
from perceptron_core.learners.options import Ties
from perceptron_core.learners.perceptron import guess
from perceptron_core.trace.events import TIE
from perceptron_core.trace.record import Trace

MOST_PASSES = 10
_BRIEF, _WHOLE = 36, 2000  # letters of an example: as its name, and beside the matrix
_NAME, _CLASS, _SCORE, _GUESS, _OUTCOME, _MATRIX = range(6)  # columns
_TIES_ROW, _FIRST_ROW = 4, 8
_TIES = xl_rowcol_to_cell(_TIES_ROW, _CLASS, True, True)
_INKS = load_theme("light").inks
_SIGN = {"num_format": '"● +1";"◆ −1"'}
_MARKS = {"num_format": '"●"0;"◆"0;"·"'}
_INPUT = {"bg_color": "#fff4c2", "border": 1, "border_color": "#d9c26a"}
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True}


def write_spreadsheet(timeline: Timeline, trace: Trace, path: Path) -> None:
    with Workbook(path) as book:
        book.set_properties({"title": plain(timeline.title)})
        sheet = _Sheet(book, timeline, trace)
        sheet.introduce()
        sheet.examples()
        sheet.passes()
        sheet.finish()


class _Sheet:
    """The Gram matrix stands above the steps, so that each dancer has one column in both."""

    def __init__(self, book: Workbook, timeline: Timeline, trace: Trace) -> None:
        self.book, self.page = book, book.add_worksheet("Perceptron")
        self.timeline, self.trace = timeline, trace
        run = Run(trace)
        self.train, test = staged(timeline, run)
        self.everyone = [run.exhibit(example) for example in self.train + test]
        self.names = [f"{n}. {text}" for n, text in enumerate(briefs(self.everyone, _BRIEF), 1)]
        self.labels = [trace.examples[example].label for example in self.train]
        self.values = np.array([[trace.value(x.id, e) for e in self.train] for x in self.everyone])
        self.count, self.epochs = len(self.train), min(trace.start.epochs, MOST_PASSES)
        self.steps = steps(self.labels, self.values, self.epochs, trace.start.ties)
        self.start_row = _FIRST_ROW + len(self.everyone) + 3  # no marks yet
        self.end_row = self.start_row + self.epochs * (self.count + 1)
        is_moderate = 0.01 <= abs(self.values).max() < 1e4
        self.figures = {"num_format": "0.000" if is_moderate else "0.0E+00"}
        self.style = cache(lambda **style: book.add_format({"align": "center"} | style))

    def text(self, row: int, column: int, text: str, **style: Any) -> None:
        """Always a string, whatever it starts with."""
        self.page.write_string(row, column, text, self.style(**{"align": "left"} | style))

    def formula(self, row: int, column: int, formula: str, result: object, **style: Any) -> None:
        self.page.write_formula(row, column, formula, self.style(**style), result)

    def across(self, row: int) -> str:
        return str(xl_range_abs(row, _MATRIX, row, _MATRIX + self.count - 1))

    def introduce(self) -> None:
        timeline, start = self.timeline, self.trace.start
        self.text(0, 0, plain(timeline.title), bold=True, font_size=16)
        notes = (
            "Change a yellow cell, and watch the marks change. "
            f"● +1 is {timeline.positive}; ◆ −1 is {timeline.negative}.",
            f"A plain perceptron learns here from these {self.count} dancers, in this order. "
            "With other examples, another order or another learner, the film's marks may differ.",
        )
        for row, note in enumerate(notes, 1):
            self.text(row, 0, plain(note), font_color=_INKS["muted"])
        self.text(_TIES_ROW, _NAME, "A score of 0 is", bold=True)
        self.text(_TIES_ROW, _CLASS, start.ties, align="center", **_INPUT)
        self.page.data_validation(_TIES, {"validate": "list", "source": list(get_args(Ties))})
        rules = " negative: a guess of ◆, which may be right.  mistake: always a mistake."
        self.text(_TIES_ROW, _SCORE, rules, font_color=_INKS["muted"])

    def heading(self, row: int, titles: tuple[str, str], columns: tuple[str, ...]) -> None:
        for column, title in zip((_NAME, _MATRIX), titles, strict=True):
            self.text(row - 1, column, title, bold=True, font_size=12)
        for column, head in enumerate((*columns, *map(str, range(1, self.count + 1)))):
            self.text(row, column, head, align="center" if column else "left", **_HEADING)

    def verdict(self, row: int, marks_row: int, example: int, score: float) -> None:
        """The score, which is the marks times a row of the Gram matrix, and the guess."""
        marks, values = self.across(marks_row), self.across(_FIRST_ROW + example)
        total, size = f"SUMPRODUCT({marks},{values})", f"SUMPRODUCT(ABS({marks}),ABS({values}))"
        # As in the core, a sum that differs from 0 only by rounding is 0.
        snapped = f"=IF(ABS({total})>{TIE:.0E}*{size},{total},0)"
        self.formula(row, _SCORE, snapped, score, **self.figures)
        sign = f"=IF({xl_rowcol_to_cell(row, _SCORE)}>0,1,-1)"
        self.formula(row, _GUESS, sign, guess(score), **_SIGN)

    def examples(self) -> None:
        titles = "After the last pass", f"The Gram matrix of {self.trace.start.kernel}"
        self.heading(_FIRST_ROW - 1, titles, ("Dancer", "Class", "Score", "Guess", "Marks"))
        self.text(
            _FIRST_ROW - 1, _MATRIX + self.count, "The example as written", indent=1, **_HEADING
        )
        marks = self.steps[-1].marks
        final = scores(self.labels, marks, self.values)
        for index, example in enumerate(self.everyone):
            row = _FIRST_ROW + index
            self.text(row, _NAME, self.names[index])
            self.verdict(row, self.end_row, index, final[index])
            self.page.write_row(row, _MATRIX, self.values[index], self.style(**self.figures))
            about = visible(example.text, _WHOLE)
            self.text(row, _MATRIX + self.count, about, indent=1, font_color=_INKS["muted"])
            if index < self.count:
                self.page.write_number(row, _CLASS, example.label, self.style(**_SIGN, **_INPUT))
                last = f"={xl_rowcol_to_cell(self.end_row, _MATRIX + index)}"
                self.formula(row, _OUTCOME, last, marks[index] * example.label, **_MARKS)
            else:
                self.page.write_number(row, _CLASS, example.label, self.style(**_SIGN))
                self.text(row, _OUTCOME, "test", align="center", italic=True)

    def passes(self) -> None:
        titles = "Step by step", "Each dancer's marks after the step"
        self.heading(self.start_row - 1, titles, ("Dancer", "Class", "Score", "Guess", "Outcome"))
        self.text(self.start_row, _NAME, "At the start", italic=True)
        self.page.write_row(self.start_row, _MATRIX, [0] * self.count, self.style(**_MARKS))
        before = self.start_row
        for epoch in range(self.epochs):
            top = self.start_row + epoch * (self.count + 1) + 1
            self.text(top, _NAME, f"Pass {epoch + 1}", bold=True)
            for index in range(self.count):
                # The core stops after a pass with no mistake; later ones would only repeat it.
                taken = min(epoch * self.count, len(self.steps) - self.count) + index
                self.step(top + 1 + index, before, taken)
                before = top + 1 + index

    def step(self, row: int, before: int, taken: int) -> None:
        turn, mistake, marks = self.steps[taken]
        label, score, guessed, outcome = (
            xl_rowcol_to_cell(row, column) for column in (_CLASS, _SCORE, _GUESS, _OUTCOME)
        )
        self.text(row, _NAME, self.names[turn.example], indent=1)
        given = xl_rowcol_to_cell(_FIRST_ROW + turn.example, _CLASS, True, True)
        self.formula(row, _CLASS, f"={given}", self.labels[turn.example], **_SIGN)
        self.verdict(row, before, turn.example, turn.score)
        wrong = f'OR({guessed}<>{label},AND({score}=0,{_TIES}="mistake"))'
        result = "mistake" if mistake else "right"
        self.formula(row, _OUTCOME, f'=IF({wrong},"mistake","right")', result)
        for index, count in enumerate(marks):
            own = index == turn.example
            formula = f"={xl_rowcol_to_cell(before, _MATRIX + index)}"
            formula += f'+IF({outcome}="mistake",{label},0)' if own else ""
            shade = {"bg_color": "#eceef6"} if own else {}
            self.formula(
                row, _MATRIX + index, formula, count * self.labels[index], **_MARKS, **shade
            )

    def finish(self) -> None:
        page, right = self.page, _MATRIX + self.count - 1
        bottom = _FIRST_ROW + len(self.everyone) - 1
        signs = {"validate": "list", "source": [1, -1], "error_message": "A class is 1 or -1."}
        page.data_validation(_FIRST_ROW, _CLASS, _FIRST_ROW + self.count - 1, _CLASS, signs)
        heat = {"type": "2_color_scale", "min_color": "#ffffff", "max_color": "#aab0e6"}
        page.conditional_format(_FIRST_ROW, _MATRIX, bottom, right, heat)
        for first, last in ((_FIRST_ROW, _OUTCOME), (self.start_row, right)):
            corner = xl_rowcol_to_cell(first, _CLASS)
            for ink, test in (
                ("wrong", f'={corner}="mistake"'),
                ("positive", f"=N({corner})>0"),
                ("negative", f"=N({corner})<0"),
            ):
                colour = self.book.add_format({"font_color": _INKS[ink]})
                rule = {"type": "formula", "criteria": test, "format": colour}
                end = bottom if first == _FIRST_ROW else self.end_row
                page.conditional_format(first, _CLASS, end, last, rule)
        page.set_column(_NAME, _NAME, max(*map(len, self.names), 14) + 2)
        page.set_column(_CLASS, _OUTCOME, 10)
        page.set_column(_MATRIX, right, 8)
        page.set_column(right + 1, right + 1, 60)
        page.freeze_panes(0, _CLASS)
        page.hide_gridlines(2)
        page.set_landscape()
        page.print_area(0, 0, self.end_row, max(right, _MATRIX + 9))
        page.fit_to_pages(1, 0)
