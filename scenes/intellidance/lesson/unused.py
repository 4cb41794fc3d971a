"""Options that can have no effect, each with the reason.

Only what is typed as a flag or passed in a call is refused. The keys of a lesson file never are:
one file serves every command, and `--learner svm` should work with a file that sets `epochs`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from intellidance.lesson.options import Lesson
from intellidance.render.options import Rendering
from perceptron_core.errors import InputError
from perceptron_core.examples import Kind
from perceptron_core.wording import listed

Reasons = dict[str, str]

IN_A_STORYBOARD: Reasons = {
    "quality": "a storyboard's stills are always 1920x1080",
    "music": "a storyboard has no sound",
    "export": "a storyboard writes only its stills; use `render`",
    "scheduler": "a storyboard is drawn on this machine",
    "cache_dir": "a storyboard uses no cache",
}
IN_A_SCRIPT: Reasons = dict.fromkeys(
    (field.name for field in fields(Rendering)), "the script is the same however it is rendered"
)
IN_A_CONTRAST: Reasons = dict.fromkeys(
    ("minutes", "acts", "title", "cast", "steps",
     "lecturer", "course", "logo", "closing", "interludes"),
    "it shapes the lecture, and not a contrast",
)  # fmt: skip
# These values are accepted even where the option has no effect: they ask for what happens anyway.
_ANYWAY = {
    "scale": ("none",), "holdout": (0,), "tokens": ("auto",), "decimal": ("auto",),
    "missing": ("drop",), "header": ("auto", "no"), "music": ("none",), "format": ("auto",),
}  # fmt: skip
_WITHOUT_HEADER = {
    "ARFF", "CoNLL-U", "FASTA", "JSON Lines", "LIBSVM", "Parquet", "SVM-light-TK", "TiMBL rows",
    "bracketed trees", "fastText", "labelled trees",
}  # fmt: skip
IN_A_COMPARISON: Reasons = dict.fromkeys(
    {field.name for field in fields(Lesson)}
    - {field.name for field in fields(Rendering)}
    - {"title", "lines", "recordings", "movements", "tokens"}
    | {"export"},
    "it belongs to the lecture, and not to the film of two examples",
)


def beside_others(lesson: Lesson) -> Reasons:
    """The options that have no effect, given the lesson's other options."""
    if lesson.learner == "svm":
        why = "the SVM makes no passes and no guesses while it learns"
        reasons = dict.fromkeys(("epochs", "order", "ties", "steps"), why)
    else:
        reasons = {"cost": "only the SVM has a cost; add --learner svm"}
    if lesson.test:
        reasons["holdout"] = f"the tests come from {listed(path.name for path in lesson.test)}"
    if lesson.acts and "learning" not in map(str.lower, lesson.acts):
        reasons["steps"] = "the act `learning` is not among --acts"
    if lesson.scheduler:
        reasons["jobs"] = "the scheduler's workers draw the film"
    return reasons


def on_data(kind: Kind) -> Reasons:
    """The options that have no effect on examples of this kind."""
    reasons = {}
    if kind != "sequence":
        reasons["tokens"] = f"the examples are {kind}s, and only texts are cut into tokens"
    if kind != "vector":
        reasons |= dict.fromkeys(
            ("scale", "decimal", "missing"), f"the examples are {kind}s, and not numbers"
        )
    return reasons


def in_files(lesson: Lesson, format: str) -> Reasons:
    """The options that have no effect on these files. `format` is that of the first."""
    if lesson.held.keys() >= {*lesson.data, *lesson.test}:
        return dict.fromkeys(("format", "sheet", "encoding", "header"), "the data is in memory")
    if len({path.suffix for path in (*lesson.data, *lesson.test)}) > 1:
        return {}  # another file may need the option
    workbook, reasons = format.startswith("the sheet"), {}
    if not workbook:
        reasons["sheet"] = f"the data is no workbook, but {format}"
    if workbook or format == "Parquet":
        reasons["encoding"] = "the file states its own"
    if format in _WITHOUT_HEADER:
        reasons["header"] = f"there is no header row in {format}"
    return reasons


def asked_for(options: Mapping[str, Any]) -> set[str]:
    """The options' names, except those that are None, empty, or ask for what happens anyway."""
    asked = (n for n in options if not _asks_nothing(n, options[n]))
    return {name.replace("-", "_") for name in asked}


def _asks_nothing(name: str, value: object) -> bool:
    if isinstance(value, tuple | list):
        return not value
    return value is None or (
        isinstance(value, str | float | int) and value in _ANYWAY.get(name, ())
    )


def refuse(asked: Iterable[str], reasons: Reasons) -> None:
    """Refuse the first option that is both asked for and without effect."""
    if name := min(reasons.keys() & asked, default=None):
        raise InputError(f"--{name.replace('_', '-')} has no effect here: {reasons[name]}")
