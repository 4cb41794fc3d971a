"""From a lesson to a verified trace."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from intellidance import terminal
from intellidance.console import account
from intellidance.console.forecast import forecasting
from intellidance.lesson import Lesson, gather
from intellidance.lesson.casting import chosen, find_examples
from intellidance.lesson.gathering import is_trace
from intellidance.terminal import Say
from perceptron_core.errors import InputError, WorkError
from perceptron_core.readers import load
from perceptron_core.run import learn
from perceptron_core.trace.events import Event, Start
from perceptron_core.trace.io import read_events, write_trace
from perceptron_core.trace.record import Trace
from perceptron_core.verify import Report, verify
from perceptron_core.wording import quoted, suggestion


def study(
    lesson: Lesson, trace_path: Path | str, say: Say = terminal.say, cast: tuple[int, ...] = ()
) -> Trace:
    """Learn from a lesson's data, or take its stored trace; verify it; keep it at `trace_path`.

    The ids in `cast` join the lesson's own cast in the pool. Whatever fails, an earlier trace
    there stays as it was.
    """
    lesson, trace_path = gather(*lesson.data, **lesson.settings()), Path(trace_path)
    stored = is_trace(lesson.data[0])
    _check_target(trace_path, () if stored else (*lesson.data, *lesson.test))
    for key, recording in lesson.recordings.items():
        if not Path(recording).is_file():
            raise InputError(f"there is no such recording for {quoted(key)}", Path(recording))
    if stored:
        trace, report = _verified(lesson.data[0], lesson.data[0])
        chosen(lesson, trace)
        for line in account.of_stored(trace.start, trace.end):
            say(line)
        if not (trace_path.exists() and trace_path.samefile(lesson.data[0])):
            with _draft(trace_path) as draft:
                shutil.copyfile(lesson.data[0], draft)
    else:
        events = _learned(lesson, say, cast)
        with _draft(trace_path) as draft:
            write_trace(events, draft)
            trace, report = _verified(draft, "the new trace")
    say(account.of_outcome(trace))
    say(account.of_check(report))
    return trace


def _learned(lesson: Lesson, say: Say, cast: tuple[int, ...]) -> Iterator[Event]:
    dataset, understood = load(lesson.data, lesson, lesson.seed)
    for line in account.of_data(lesson, dataset, understood):
        say(line)
    _check_class_names(lesson, understood.classes)
    examples = (*dataset.train, *dataset.test)
    names, items = [each.name for each in examples], [each.item for each in examples]
    for line in account.of_movements(lesson, items):
        say(line)
    named = find_examples(lesson, names, items, lambda: understood.places)
    events = learn(dataset, lesson, tuple(dict.fromkeys([*named, *cast])))
    start = next(events)
    assert isinstance(start, Start)
    say(account.of_learner(start))
    return chain([start], forecasting(start, events, items, len(dataset.train), say))


def _verified(path: Path, name: Path | str) -> tuple[Trace, Report]:
    report = verify(path)
    if not report.ok:
        raise WorkError(f"{name} fails its check at line {report.line}: {report.problem}")
    return Trace(read_events(path)), report


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if all goes well."""
    path = path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(dir=path.parent, prefix=".draft-")
    except OSError as error:
        raise InputError(f"cannot write in this folder: {error.strerror}", path.parent) from None
    with folder:
        draft = Path(folder.name) / path.name
        yield draft
        draft.replace(path)


def _check_target(path: Path, inputs: tuple[Path, ...]) -> None:
    if not path.exists():
        return
    if any(each.exists() and path.samefile(each) for each in inputs):
        raise InputError("this is an input, and is never overwritten; give -o another name", path)
    if path.is_dir():
        raise InputError("this is a folder; give -o a file's name, such as run.jsonl", path)
    if not is_trace(path) and not (path.is_file() and path.stat().st_size == 0):
        raise InputError(
            "this is not a trace, and is never overwritten; give -o another name", path
        )


def _check_class_names(lesson: Lesson, labels: tuple[str, ...]) -> None:
    for label in lesson.classes:
        if label.casefold() not in map(str.casefold, labels):
            cause = f"the key `classes` names {quoted(label)}, which is no class of the data"
            raise InputError(f"{cause}; {suggestion(label, labels)}")
