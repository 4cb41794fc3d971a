"""Tell the user, in a few lines, what was understood and what was learned."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from intellidance.explain.classes import class_names, is_unnamed
from intellidance.lesson import Lesson
from intellidance.progress import roughly
from perceptron_core.examples import Dataset, Item
from perceptron_core.readers import Understanding
from perceptron_core.trace.events import Choice, End, Start
from perceptron_core.trace.record import Trace
from perceptron_core.trace.reranking import RerankStart, Totals
from perceptron_core.trees import Tree
from perceptron_core.verify import Report
from perceptron_core.wording import counted, listed, quoted, shortened, suggestion

_TOKENS = {"chars": "characters", "words": "words", "exact": "words exactly as written"}
_PLAIN = {
    "columns": "all the features",
    "words": "the bag of words",
    "characters": "the counts of characters",
    "positions": "the character at each position",
}


def of_files(
    lesson: Lesson, dataset: Dataset, understood: Understanding, roles: str
) -> Iterator[str]:
    """`roles` names the columns of the class, or of the group, the quality and the prior."""
    files = listed(path.name for path in lesson.data)
    yield headed("Data", f"{_kind(dataset, understood)}, from {files} ({understood.format})")
    yield headed("Columns", f"{roles}; used: {_span(understood.used)}")
    reasons = defaultdict(list)
    for column, why in understood.ignored:
        reasons[why].append(column)
    if reasons:
        yield headed(
            "Ignored", "; ".join(f"{listed(each, 6)} ({why})" for why, each in reasons.items())
        )


def of_data(lesson: Lesson, dataset: Dataset, understood: Understanding) -> Iterator[str]:
    yield from of_files(lesson, dataset, understood, f"class: {understood.label}")
    sizes = Counter(example.label for example in (*dataset.train, *dataset.test))
    yield headed(
        "Classes",
        f"{quoted(dataset.positive)} (positive, round mark): {sizes[1]:,}; "
        f"{quoted(dataset.negative)} (negative, diamond mark): {sizes[-1]:,}",
    )
    yield of_split(lesson, f"{len(dataset.train):,}", len(dataset.test), "by class")
    yield from (headed("Note", note) for note in understood.notes)
    names = class_names(dataset.positive, dataset.negative, dataset.label_column, lesson.classes)
    if is_unnamed(names[1], dataset.positive):
        shown = f"the film calls the classes {quoted(names[1])} and {quoted(names[-1])}"
        flag = shlex.quote(f"{dataset.positive}=NAME,{dataset.negative}=NAME")
        yield headed(
            "Note", f"{shown}; to name them, set `classes` or render with --classes {flag}"
        )


def of_split(lesson: Lesson, train: str, tests: int, how: str) -> str:
    origin = f"held out {how} with seed {lesson.seed}"
    if lesson.test:
        origin = f"from {listed(path.name for path in lesson.test)}"
    test = f"{tests:,} to test, {origin}" if tests else "none to test"
    return headed("Split", f"{train} to train; {test}")


def of_movements(lesson: Lesson, items: Sequence[Item]) -> Iterator[str]:
    """A note for each token that is given a movement and is never danced."""
    if lesson.movements:
        texts = (item.words if isinstance(item, Tree) else item for item in items)
        tokens = {token for text in texts if isinstance(text, tuple) for token in text}
        for token in sorted(lesson.movements.keys() - tokens):
            hint = f"; {suggestion(token, sorted(tokens))}" if tokens else ""
            yield headed("Note", f"{quoted(token)} has a movement but is in no example{hint}")


def of_excluded(names: Sequence[str], unmatched: Sequence[str]) -> Iterator[str]:
    if names:
        count = counted(len(names), "example")
        yield headed("Excluded", f"{count}, learned from but never shown: {listed(names, 5)}")
    if unmatched:
        yield headed("Note", f"nothing is excluded for {listed(map(quoted, unmatched))}")


def of_learner(start: Start | RerankStart) -> str:
    passes = f", at most {counted(start.epochs, 'pass', 'passes')}" * (start.learner != "svm")
    return headed("Kernel", f"{start.kernel}; {start.learner}{passes}")


def of_choice(choice: Choice, train: int) -> Iterator[str]:
    """Why the run has its kernel, unless the lesson named it."""
    if choice.reason == "too-small":
        yield headed("Chosen", "without a trial: the examples are too few to judge kernels by")
    if choice.chosen is None:
        return
    ours, best = choice.candidates[choice.chosen], max(choice.candidates, key=lambda t: t.right)
    rival = f"{best.kernel} got {best.right:,}"
    why = {
        "best": "none got more",
        "line": "it converged, so a straight line suffices",
        "teaches": f"{rival}, but that may be luck, and this one shows more",
        "converges": f"{rival}, but that may be luck, and it did not converge",
        "cheaper": f"{rival}, but would take far longer on all the data",
    }[choice.reason]
    among = "the training examples" if choice.examples == train else "a sample"
    yield headed(
        "Chosen",
        f"from {counted(len(choice.candidates), 'kernel')} by cross-validation on {among}: "
        f"it got {ours.right:,} of {choice.examples:,} right; {why}",
    )
    if any(base.name == "identity" for base in ours.formula.bases):
        yield headed("Note", "identity() lets an exception be learned without bending the rule")


def of_wait(seconds: float, purpose: str, *remedies: str) -> str:
    return headed("Time", "; ".join([f"about {roughly(seconds)} {purpose}", *remedies]))


def of_stored(trace: Trace) -> Iterator[str]:
    start, end = trace.start, trace.end
    yield headed("Trace", f"{start.name}: {end.train:,} to train, {end.test:,} to test")
    yield headed(
        "Classes", f"{quoted(start.positive)} (round mark); {quoted(start.negative)} (diamond mark)"
    )
    yield of_learner(start)
    yield from of_choice(trace.choice, end.train)


def of_outcome(trace: Trace) -> str:
    end, is_svm = trace.end, trace.start.learner == "svm"
    training = counted(end.marked, "support vector") if is_svm else of_training(end)
    testing = f"; {end.test_correct:,} of {end.test:,} tests right" * (end.test > 0)
    return headed("Learned", training + testing)


def of_training(end: End | Totals) -> str:
    state = "converged" if end.converged else "not converged"
    passes = counted(end.epochs, "pass", "passes")
    return f"{counted(end.mistakes, 'mistake')}, {end.marked:,} marked, {state} after {passes}"


def of_result(trace: Trace) -> Iterator[str]:
    """The result beside those of simpler models, on the tests if there are any."""
    start, result, linear = trace.start, trace.result, trace.result.linear
    tested = trace.end.test > 0
    counts = result.test if tested else result.train
    positive, negative = quoted(start.positive), quoted(start.negative)
    if counts.correct < counts.total:
        yield headed(
            "Errors",
            f"{counts.false_negative:,} of {positive} taken for {negative}, and "
            f"{counts.false_positive:,} the other way{'' if tested else ', in training'}",
        )
    baselines = [
        f"a linear model on {_PLAIN[linear.features]} gets "
        f"{linear.test_correct if tested else linear.train_correct:,}"
    ]
    if tested:
        commoner = positive if result.majority > 0 else negative
        baselines.insert(0, f"always guessing {commoner} gets {result.majority_correct:,}")
    if result.averaged:
        baselines.append(f"--learner averaged would get {result.averaged[tested]:,}")
    scope = "" if tested else f"of {counts.total:,} in training, this gets {counts.correct:,}; "
    yield headed("Compared", scope + "; ".join(baselines))


def of_check(report: Report) -> str:
    if report.unchecked:
        return headed("Verified", f"in part; not checked: {'; '.join(report.unchecked)}")
    sampled = " and ".join(each.partition(" (")[0] for each in report.sampled)
    return headed("Verified", "in full" if report.full else f"with a sample: {sampled}")


def headed(heading: str, text: str) -> str:
    return f"{heading:<9}{text}"


def _kind(dataset: Dataset, understood: Understanding) -> str:
    if dataset.kind == "sequence":
        marks = " between a start and an end mark" * dataset.padded
        return f"sequences of {_TOKENS[dataset.tokens or 'chars']}{marks}"
    if dataset.kind == "tree":
        return "trees"
    if not dataset.features:
        return "sparse vectors"
    scaled = " standardised on the training rows" * understood.scaled
    return f"vectors of {counted(len(dataset.features), 'feature')}{scaled}"


def _span(columns: tuple[str, ...]) -> str:
    if len(columns) <= 8:
        return listed(columns)
    return f"{len(columns):,} columns: {listed(columns[:3])} … {shortened(columns[-1])}"
