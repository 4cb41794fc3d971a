"""What if: learn the same data under two settings, and film the two side by side."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from intellidance.explain.run import Run
from intellidance.lesson import Lesson, unused
from intellidance.lesson.casting import chosen
from intellidance.lesson.gathering import Source, combine
from intellidance.pipeline import exports_trace, finished, folder_at, publish
from intellidance.plan.casting import cast_for
from intellidance.plan.contrast.film import direct_contrast, script_for
from intellidance.plan.contrast.sides import Side, Sides, judged, results
from intellidance.production import produce_as, renamed
from intellidance.result import Result
from intellidance.storage.store import Store
from intellidance.study import study
from intellidance.terminal import Say, say
from perceptron_core.errors import InputError
from perceptron_core.kernels import parse_kernel
from perceptron_core.learners.options import is_auto

# Those that may differ between the sides. The seed may not, since it also decides the split.
OPTIONS = "kernel", "learner", "epochs", "order", "ties", "cost"
TABLE, TRACES = "contrast.md", ("trace-a.jsonl", "trace-b.jsonl")
_HEADINGS = {"epochs": "Passes allowed", "cost": "SVM's cost"}

Row = tuple[str, str, str]
Setting = dict[str, Any]


def contrast(source: Source, out: Path | str = "out", **options: Any) -> Result:
    """Film two settings. Give a learning option two values: `learner=("voted", "svm")`."""
    started, folder = time.monotonic(), folder_at(out)
    lesson, settings = _settings(source, options)
    folder.check([*renamed("contrast"), TABLE])
    Store(lesson.cache_dir).check()
    with folder.drafting(say) as drafts:
        sides, pair = learn_both(lesson, settings, drafts if exports_trace(lesson) else None)
        folder.changes(drafts)
        rows = _rows(sides, lesson)
        say(_aligned(rows))
        (drafts / TABLE).write_text(_markdown(rows), "utf-8")
        planner = partial(direct_contrast, sides, pair, lesson, captions=lesson.voice == "none")
        timeline = produce_as("contrast", replace(lesson, minutes=1), planner, drafts)
        files = publish(folder, drafts, lesson, replacing="trace-[ab].jsonl")
    return finished(Result(folder.path / "contrast.mp4", tuple(files), timeline), started)


def _settings(source: Source, options: dict[str, Any]) -> tuple[Lesson, list[Setting]]:
    """What the two have in common, and what each has of its own."""
    given = {n: v for n, v in options.items() if n in OPTIONS and isinstance(v, list | tuple)}
    for name, values in given.items():
        if len(values) not in (1, 2):
            raise InputError(f"--{name} is given {len(values)} times; a contrast has two sides")
    # Data in memory may be an iterator, which can be read only once.
    shared = combine(source, **{n: v for n, v in options.items() if n not in given})
    a, b = (combine(shared, **{n: v[at] for n, v in given.items()}) for at in (0, -1))
    if a.is_grouped:
        raise InputError("a contrast is of two classifiers; to compare rerankers, `trace` each")
    differing = [name for name in OPTIONS if _meaning(a, name) != _meaning(b, name)]
    if not differing:
        raise InputError(
            "give a learning option twice, with different values, such as `--learner perceptron "
            f"--learner voted`. It may be any of --{', --'.join(OPTIONS)}"
        )
    _refuse_unused(unused.asked_for(options), (a, b), differing)
    return a, [{name: getattr(lesson, name) for name in differing} for lesson in (a, b)]


def _refuse_unused(asked: set[str], sides: tuple[Lesson, Lesson], differing: list[str]) -> None:
    """An option given once must matter to a side, and one given twice to both."""
    a, b = map(unused.beside_others, sides)
    reasons = unused.IN_A_CONTRAST | {name: a[name] for name in a.keys() & b.keys()}
    if set(sides[0].export) - {"trace"}:
        reasons["export"] = "a contrast can export only `trace`; the rest belongs to `render`"
    unused.refuse(asked, reasons)
    if name := min((a.keys() | b.keys()) & set(differing), default=None):
        raise InputError(f"--{name} has no effect on side {'AB'[name in b]}, so give it only once")


def _meaning(lesson: Lesson, name: str) -> object:
    """An option's value, such that two spellings of one kernel are equal."""
    value = getattr(lesson, name)
    if name != "kernel":
        return value
    return "auto" if is_auto(value) else str(parse_kernel(value))


def learn_both(
    lesson: Lesson, settings: list[Setting], folder: Path | None
) -> tuple[Sides, tuple[int, int]]:
    """Two verified traces, written if there is a folder, and a pair that both have compared."""

    def side(index: int, cast: tuple[int, ...] = (), tell: Say = say) -> Side:
        name, setting = "AB"[index], settings[index]
        tell(f"Side {name}")
        trace = study(replace(lesson, **setting), folder and folder / TRACES[index], tell, cast)
        shown = {option: str(value) for option, value in setting.items()}
        if is_auto(setting.get("kernel", "given")):
            shown["kernel"] = trace.start.kernel
        return Side(name, shown, Run(trace, lesson.classes))

    a = side(0)
    pair = chosen(lesson, a.run.trace)[1] or cast_for(a.run, (), None, "").pairs[0].ids
    b = side(1, pair)
    if settings[0].keys() == {"kernel"} and a.run.start.kernel == b.run.start.kernel:
        raise InputError(f"auto chooses {a.run.start.kernel}, so the two sides would be the same")
    # The examples in dispute are known only now, and can be shown only if B's trace stages them.
    if not set(few := judged((a, b))) <= set(b.run.trace.staged):
        say("Learning B once more, to keep the comparisons of the examples in dispute.")
        b = side(1, (*pair, *few), lambda _: None)
    return (a, b), pair


def _rows(sides: Sides, lesson: Lesson) -> list[Row]:
    def described(side: Side) -> Setting:
        always = {"kernel": side.run.start.kernel, "learner": side.run.start.learner}
        return always | {name: value for name, value in side.setting.items() if name not in always}

    a, b = map(described, sides)
    options = [(_HEADINGS.get(name, name.capitalize()), a[name], b[name]) for name in a]
    return [("", "A", "B"), *options, *results(sides, script_for(sides, lesson))]


def _aligned(rows: list[Row]) -> str:
    """For the terminal, where the kernels have been named already and would not fit."""
    rows = [row for row in rows if row[0] != "Kernel"]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    return "\n".join(["", *(f"{name:{first}}  {a:{second}}  {b}" for name, a, b in rows), ""])


def _markdown(rows: list[Row]) -> str:
    rows = [(name, f"`{a}`", f"`{b}`") if name == "Kernel" else (name, a, b) for name, a, b in rows]
    cells = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    lines = [f"| {' | '.join(row)} |\n" for row in cells]
    return "".join([lines[0], "|---|---|---|\n", *lines[1:]])
