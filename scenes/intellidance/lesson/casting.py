"""Find the examples that a lesson's cast and pair name."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import get_args

from intellidance.lesson.gathering import is_trace
from intellidance.lesson.options import Lesson
from perceptron_core.errors import InputError
from perceptron_core.examples import Item
from perceptron_core.readers import Understanding, load
from perceptron_core.readers.files.source import tidy
from perceptron_core.tokens import Tokenizer, tokenize
from perceptron_core.trace.record import Trace
from perceptron_core.wording import listed, quoted, suggestion

Lookup = Callable[[], Understanding | None]  # the data is read again only if it is needed


def chosen(lesson: Lesson, trace: Trace) -> tuple[tuple[int, ...], tuple[int, int] | None]:
    """The ids in a trace of a lesson's cast and of its pair."""
    if not (lesson.cast or lesson.pair):
        return (), None

    def understood() -> Understanding | None:
        # A trace holds no identifiers, which may be private, and no lines.
        return None if is_trace(lesson.data[0]) else load(lesson.data, lesson, lesson.seed)[1]

    names = [example.name for example in trace.examples]
    ids = find_examples(lesson, names, [example.item for example in trace.examples], understood)
    if absent := [names[example] for example in ids if example not in trace.pool]:
        raise InputError(
            f"the trace keeps no comparisons for {quoted(absent[0])}; start again from the data, "
            f"or choose from {listed((names[example] for example in trace.pool), 40)}"
        )
    cast = tuple(dict.fromkeys(ids[: len(lesson.cast)]))
    return cast, (ids[-2], ids[-1]) if lesson.pair else None


def find_examples(
    lesson: Lesson, names: Sequence[str], items: Sequence[Item], understood: Lookup
) -> list[int]:
    """The ids of the cast, then of the pair."""
    understood = cache(understood)
    ids = [
        _find(wanted, lesson, names, items, understood) for wanted in (*lesson.cast, *lesson.pair)
    ]
    if lesson.pair and ids[-1] == ids[-2]:
        raise InputError("pair names the same example twice")
    return ids


def _find(
    wanted: str,
    lesson: Lesson,
    names: Sequence[str],
    items: Sequence[Item],
    understood: Lookup,
) -> int:
    called = [example for example, name in enumerate(names) if name == wanted]
    data = None if called else understood()
    identifiers, places = (data.identifiers, data.places) if data else ((), ())
    called += [example for example, own in enumerate(identifiers) if wanted in own]
    if len(called) > 1:
        raise InputError(f"several examples are called {quoted(wanted)}; name one by its line")
    if called:
        return called[0]
    if line := re.fullmatch(r"(?:(.+?)[: ])??(?:line )?(\d{1,9})", wanted):
        files = {path.name: path for path in (*lesson.test, *lesson.data)}
        files |= {"test": lesson.test[0]} if lesson.test else {}
        file = files.get(line[1]) if line[1] else lesson.data[0]
        if file and (file, int(line[2])) in places:
            return places.index((file, int(line[2])))
        if file and places:
            raise InputError("no example that is used starts here", file, int(line[2]))
    text = " ".join(tidy(wanted).split())
    for tokenizer, padded in product(get_args(Tokenizer), (False, True)):
        if (spelling := tokenize(text, tokenizer, padded)) in items:
            return items.index(spelling)
    known = [name for own in identifiers[:5000] for name in own if name] or names[:5000]
    raise InputError(f"no example is called {quoted(wanted)}; {suggestion(wanted, known)}")
