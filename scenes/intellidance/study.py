"""From a lesson to a verified trace."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from intellidance import terminal
from intellidance.console import account, reranking
from intellidance.console.forecast import forecasting
from intellidance.lesson import Lesson, gather, unused
from intellidance.lesson.casting import NamedExamples
from intellidance.lesson.gathering import is_trace
from intellidance.lesson.media import check_media
from intellidance.lesson.naming import Finder
from intellidance.lesson.rivals import refuse_for_rivals
from intellidance.narration.lines import retired
from intellidance.recall import Recall
from intellidance.storage.folder import Folder
from intellidance.storage.store import Store
from intellidance.terminal import Say
from perceptron_core.atomic import check_writable
from perceptron_core.errors import InputError, WorkError
from perceptron_core.readers.columns.rivals import group_column
from perceptron_core.readers.files.corpus import Corpus
from perceptron_core.readers.grouping import load_groups
from perceptron_core.readers.loading import read
from perceptron_core.recasting import recast
from perceptron_core.reranking import rerank
from perceptron_core.run import learn
from perceptron_core.stored import open_trace
from perceptron_core.trace.events import Choice, Event, Start
from perceptron_core.trace.io import write_trace
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranked import RerankTrace
from perceptron_core.trace.reranking import RerankStart
from perceptron_core.verify import Report
from perceptron_core.wording import quoted, suggestion


def study(
    lesson: Lesson,
    trace_path: Path | str | None = None,
    say: Say = terminal.say,
    cast: tuple[int, ...] = (),
    store: Store | None = None,
) -> Trace:
    """A classifier's verified trace; see `examine`."""
    trace = examine(lesson, trace_path, say, cast, store)
    if isinstance(trace, RerankTrace):
        raise InputError("this lesson reranks, and `study` is for classes; call `examine`")
    return trace


def examine(
    lesson: Lesson,
    trace_path: Path | str | None = None,
    say: Say = terminal.say,
    cast: tuple[int, ...] = (),
    store: Store | None = None,
) -> Trace | RerankTrace:
    """Classify or rerank a lesson's data, or take its stored trace, and verify it.

    A trace holds all the data, so it is written only if there is a `trace_path`. Whatever fails,
    an earlier trace there stays as it was. The ids in `cast` are added to the lesson's own.
    A `store` keeps a classifier's run for the next time.
    """
    lesson = gather(lesson)
    stored = lesson.data[0] if is_trace(lesson.data[0]) else None
    if trace_path is not None:
        _check_target(Path(trace_path), () if stored else (*lesson.data, *lesson.test))
    target = None if trace_path is None else Path(trace_path).resolve()
    if gone := retired([*lesson.lines, *lesson.recordings]):
        say(f"The film no longer has these lines, so yours are not used: {', '.join(gone)}")
    check_media(lesson)
    if stored:
        trace, report = _reopened(lesson, target, say)
    else:
        trace, report = _fresh(lesson, target, say, cast, Recall(store))
    if target:
        Folder(target.parent).disown(target.name, say)  # so that no later render removes it
    if isinstance(trace, RerankTrace):
        outcome = list(reranking.of_outcome(trace))
    else:
        outcome = [account.of_outcome(trace), *account.of_result(trace)]
    for line in outcome:
        say(line)
    say(account.of_check(report))
    return trace


def _reopened(lesson: Lesson, target: Path | None, say: Say) -> tuple[Trace | RerankTrace, Report]:
    report, events = open_trace(stored := lesson.data[0])
    if not report.ok:
        raise WorkError(f"{stored} fails its check at line {report.line}: {report.problem}")
    if isinstance(trace := _indexed(events), RerankTrace):
        refuse_for_rivals(lesson)
        opening = reranking.of_stored(trace)
    else:
        opening = account.of_stored(trace)
    for line in opening:
        say(line)
    if isinstance(trace, Trace) and (lesson.cast or lesson.pair or lesson.steps or lesson.exclude):
        lesson = replace(lesson, learner=trace.start.learner)
        unused.refuse(lesson.asked, unused.beside_others(lesson))
        named, names = NamedExamples(lesson), [example.name for example in trace.examples]
        named.look_up(Finder.of_trace(lesson, trace))
        trace = recast(events, named.wishes(names), named.excluded(names, trace.item))
        for line in account.of_excluded(
            [names[x] for x in sorted(trace.excluded)], named.unmatched
        ):
            say(line)
    if target and not (target.exists() and target.samefile(stored)):
        write_trace(events, target)
    return trace, report


def _fresh(
    lesson: Lesson, target: Path | None, say: Say, cast: tuple[int, ...], recall: Recall
) -> tuple[Trace | RerankTrace, Report]:
    learning = _run_of(lesson, say, cast, recall)
    if target:
        check_writable(target.parent)  # after the data has been read, and before the slow work
    report = recall.checked(events := list(learning))
    if target:
        write_trace(events, target)
    return _indexed(events), report


def _indexed(events: list[Event]) -> Trace | RerankTrace:
    return Trace(events) if isinstance(events[0], Start) else RerankTrace(events)


def _run_of(lesson: Lesson, say: Say, cast: tuple[int, ...], recall: Recall) -> Iterator[Event]:
    """Read the data, and give the events of a run that has not started yet."""
    corpus = read(lesson.data, lesson)
    # The SVM only classifies, so for it a file's `qid` asks for nothing.
    if lesson.is_grouped or (lesson.learner != "svm" and group_column(corpus) is not None):
        return _reranked(lesson, corpus, say)
    if lesson.prior and (lesson.group is None or "prior" in lesson.asked):
        raise InputError("--prior is for reranking; name the column of the groups with --group")
    return _classified(lesson, corpus, say, cast, recall)


def _reranked(lesson: Lesson, corpus: Corpus, say: Say) -> Iterator[Event]:
    refuse_for_rivals(lesson, by_qid=lesson.group is None)
    groups, understood = load_groups(corpus, lesson, lesson.seed)
    for line in reranking.of_data(lesson, groups, understood):
        say(line)
    unfit = unused.on_data(groups.dataset.kind) | unused.in_files(lesson, understood.format)
    unused.refuse(lesson.asked - {"decimal"}, unfit)  # qualities and priors are numbers
    for line in account.of_movements(lesson, groups.items):
        say(line)
    start = next(events := rerank(groups, lesson))
    assert isinstance(start, RerankStart)
    for line in reranking.of_learner(start):
        say(line)
    return chain([start], events)


def _classified(
    lesson: Lesson, corpus: Corpus, say: Say, cast: tuple[int, ...], recall: Recall
) -> Iterator[Event]:
    dataset, understood = (named := NamedExamples(lesson)).load(corpus)
    for line in account.of_data(lesson, dataset, understood):
        say(line)
    unused.refuse(lesson.asked, unused.on_data(dataset.kind))
    unused.refuse(lesson.asked, unused.in_files(lesson, understood.format))
    _check_class_names(lesson, understood.classes)
    examples = (*dataset.train, *dataset.test)
    names, items = [each.name for each in examples], [each.item for each in examples]
    for line in account.of_movements(lesson, items):
        say(line)
    wishes, excluded = named.wishes(names), named.excluded(names, items.__getitem__)
    for line in account.of_excluded([names[x] for x in excluded], named.unmatched):
        say(line)
    staged = tuple(dict.fromkeys([*wishes.cast, *(wishes.pair or ()), *cast]))
    events = learn(dataset, lesson, staged, wishes.pair, steps=wishes.steps, exclude=excluded)
    if known := recall.events(dataset, lesson, staged, wishes, sorted(excluded)):
        events = iter(known)
    start, *_, choice = opening = list(islice(events, len(examples) + 2))
    assert isinstance(start, Start) and isinstance(choice, Choice)
    for line in account.of_learner(start), *account.of_choice(choice, len(dataset.train)):
        say(line)
    return chain(opening, events if known else forecasting(dataset, start, events, say))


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
            cause = f"`classes` names {quoted(label)}, which is no class of the data"
            raise InputError(f"{cause}; {suggestion(label, labels)}")
