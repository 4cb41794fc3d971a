"""Plan the named runs' films, once each."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import pytest

from intellidance.contrast import learn_both
from intellidance.lesson import Lesson, gather
from intellidance.lesson.pair import read_pair
from intellidance.plan.compare import direct_comparison
from intellidance.plan.contrast.film import direct_contrast
from intellidance.plan.staging.company import Company
from intellidance.planning import plan
from intellidance.study import examine, study
from intellidance.timeline.beats import Timeline
from perceptron_core.examples import Dataset, Labelled
from perceptron_core.kernels.kernel import KERNELS, Kernel
from perceptron_core.run import learn
from perceptron_core.stored import verified_pair
from perceptron_core.trace.record import Comparisons, Trace
from tests.support.auditions import AUDITIONS
from tests.support.runs import COMPARISONS, CONTRASTS, LECTURES, REAL, SAMPLES

MINUTES = 11  # enough for every act, and for every kind of part


with patch.dict(KERNELS):  # so that no other test meets it

    @dataclass(frozen=True)
    class Rhyme(Kernel):
        """A lecturer's own, which gives only its value."""

        name = "rhyme"

        def value(self, a, b):
            return 1.0 + (a[-1:] == b[-1:])


class Film(NamedTuple):
    timeline: Timeline
    traces: tuple[Comparisons, ...]  # a contrast has two
    wearers: dict[int, int]  # the example in each costume, whether or not it is ever read

    __hash__, __eq__ = object.__hash__, object.__eq__

    @property
    def lines(self):
        return [spoken.line for beat in self.timeline.beats for spoken in beat.speech]

    @property
    def keys(self):
        return {key_of(each) for beat in self.timeline.beats for each in beat.wordings}


def key_of(wording):
    """Without the number of the wording."""
    return ".".join(wording.key.split(".")[:2])


def planned(planner, *traces):
    """The timeline names only the dancers who are read, so the last company is asked for all."""
    with patch.object(Company, "dancer", autospec=True, side_effect=Company.dancer) as hired:
        timeline = planner()
    costumes = hired.call_args.args[0].costumes
    assert all(costumes[example] == costume for example, costume in timeline.cast.items())
    return Film(timeline, traces, {costume: example for example, costume in costumes.items()})


def lesson_in(folder, source, options):
    if source in SAMPLES:
        return gather(source, **options)
    (path := Path(folder) / "generated").write_text(source, "utf-8")
    if "test" in options:
        (test := Path(folder) / "held").write_text(options["test"], "utf-8")
        options = {name: value for name, value in options.items() if name != "holdout"}
        options["test"] = test
    return gather(path, **options | {"positive": "Spam"})


def _by_hand(source, test, kernel, order="shuffle", **_):
    """What no reader lets through: one class alone, or an example with nothing in it."""

    def examples(text):
        rows = (line.split("\t") for line in text.splitlines())
        return tuple(Labelled(tuple(x), 1 if y == "Spam" else -1, x) for y, x in rows)

    dataset = Dataset(
        "generated", "sequence", "Spam", "Ham", examples(source), examples(test), "chars"
    )
    lesson = Lesson(kernel=kernel, order=order)
    return lesson, Trace(learn(dataset, lesson))


@cache
def studied(name, **changes):
    """A run's lesson and its trace."""
    source, options = LECTURES[name]
    if options.get("generated"):
        return _by_hand(source, **options)
    with TemporaryDirectory() as folder, patch.dict(KERNELS, rhyme=Rhyme):
        lesson = lesson_in(folder, source, options | changes)
        return lesson, study(lesson, say=lambda line: None)


@cache
def auditioned(name):
    """A reranking run's lesson and its trace."""
    source, options = AUDITIONS[name]
    with TemporaryDirectory() as folder:
        if "\n" in source:
            (path := Path(folder) / "generated").write_text(source, "utf-8")
            source = path
        lesson = gather(source, **options)
        return lesson, examine(lesson, say=lambda line: None)


def lecture(lesson, trace, **options):
    return planned(lambda: plan(replace(lesson, **options), trace), trace)


def comparison(a, b, kernel, captions=False):
    pair = read_pair(a, b, kernel, "auto")
    record = verified_pair(pair.kernel, *pair.items, pair.texts, pair.tokenizer)
    arguments = record, pair.tokenizer == "chars", Lesson()
    return planned(lambda: direct_comparison(*arguments, captions=captions), record)


def contrast(source, shared, option, *values):
    with TemporaryDirectory() as folder:
        lesson = lesson_in(folder, source, shared)
        sides, pair = learn_both(lesson, [{option: value} for value in values], None)
    traces = (side.run.trace for side in sides)
    return planned(lambda: direct_contrast(sides, pair, lesson), *traces)


@cache
def film(name):
    if name in COMPARISONS:
        return comparison(*COMPARISONS[name])
    if name in AUDITIONS:
        return lecture(*auditioned(name), minutes=15)
    if name in CONTRASTS:
        return contrast(*CONTRASTS[name])
    return lecture(*studied(name), minutes=LECTURES[name][1].get("minutes", MINUTES))


@cache
def real(folder, name):
    file, options = REAL[name]
    options = {key: folder / value if key == "test" else value for key, value in options.items()}
    lesson = gather(folder / file, voice="none", **options)
    return lecture(lesson, study(lesson, say=lambda line: None))


def each_of(names, quick):
    """Parameters for a test: all but the quick ones need --slow."""
    assert set(quick) <= set(names)
    return [pytest.param(n, marks=() if n in quick else pytest.mark.slow) for n in names]
