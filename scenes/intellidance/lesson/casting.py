"""Turn the names in a lesson's `cast`, `pair`, `steps` and `exclude` into examples' ids."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from intellidance.lesson import unused
from intellidance.lesson.file import located
from intellidance.lesson.gathering import is_trace
from intellidance.lesson.naming import Finder
from intellidance.lesson.options import Lesson
from perceptron_core import readers
from perceptron_core.examples import Dataset, Item, identity
from perceptron_core.facts.wishes import Wishes
from perceptron_core.readers.entries import Entry, Needed
from perceptron_core.readers.files.corpus import Corpus
from perceptron_core.trace.record import Trace
from perceptron_core.wording import quoted


class NamedExamples:
    """The examples that a lesson names. `load` or `look_up` finds them; the rest give their ids."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._wanted: dict[str, list[str]] = {"cast": [], "pair": [], "steps": []}
        self._excluded: set[str] = set()
        self.unmatched: list[str] = []  # the entries of `exclude` that match no example

    def load(self, corpus: Corpus | None = None) -> tuple[Dataset, readers.Understanding]:
        """Load the data, keeping named examples in any subset and `steps` out of the holdout."""
        lesson = self._lesson

        def needs(entries: Sequence[Entry]) -> Needed:
            self.look_up(Finder(lesson, entries))
            kept = [name for names in self._wanted.values() for name in names]
            return Needed(kept, self._wanted["steps"])

        named = lesson.cast or lesson.pair or lesson.steps or lesson.exclude
        return readers.load(corpus or lesson.data, lesson, lesson.seed, needs if named else None)

    def look_up(self, finder: Finder) -> None:
        """Look up each name that the lesson gives."""
        lesson = self._lesson
        for key in self._wanted:
            with located(lesson, key):
                self._wanted[key] = [finder.one(name) for name in getattr(lesson, key)]
        if lesson.learner == "svm":
            self._wanted["steps"] = []  # the SVM takes no steps, and a lesson's key is no error
        for name in lesson.exclude:
            with located(lesson, "exclude"):
                self._excluded.update(found := finder.every(name))
            if not found:
                unused.refuse(lesson.asked, {"exclude": f"no example has {quoted(name)}"})
                self.unmatched.append(name)

    def wishes(self, names: Sequence[str]) -> Wishes:
        """`names` has each example's name, such as "example 12", at its id."""
        cast, pair, steps = ([names.index(name) for name in some] for some in self._wanted.values())
        both = (pair[0], pair[1]) if pair else None
        return Wishes(tuple(dict.fromkeys(cast)), both, tuple(dict.fromkeys(steps)))

    def excluded(self, names: Sequence[str], item: Callable[[int], Item]) -> list[int]:
        """The ids of the excluded examples and of their copies, which would look the same."""
        named = {identity(item(x)) for x, name in enumerate(names) if name in self._excluded}
        return [x for x in range(len(names)) if identity(item(x)) in named] if named else []


def chosen(lesson: Lesson, trace: Trace) -> tuple[Sequence[int], tuple[int, int] | None]:
    """The ids of a lesson's cast and pair. Its steps and the excluded are in the trace."""
    if not (lesson.cast or lesson.pair):
        return (), None
    names = [example.name for example in trace.examples]
    named = NamedExamples(replace(lesson, steps=(), exclude=()))
    if is_trace(lesson.data[0]) or {*lesson.cast, *lesson.pair} <= set(names):
        named.look_up(Finder.of_trace(lesson, trace))
    else:
        named.load()
    wishes = named.wishes(names)
    return wishes.cast, wishes.pair
