"""Pick the guesses that show best what the learner does."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from perceptron_core.examples import identity, size_of
from perceptron_core.facts.appeal import clarity, meaning, readability, suitability
from perceptron_core.facts.guesses import Turn, guesses
from perceptron_core.facts.outcome import Outcome
from perceptron_core.trace.events import Guess

STEPS, TESTS = 12, 8  # picked guesses: in training, and of the final model
_CANDIDATES, _FEWEST = 400, 24  # turns of each kind that are taken apart: at most, and at least
_WORK = 4e7  # between those, the number of turns times the size of all the marked examples
_LOOKS = 40  # the most candidates for one place whose parts are looked at
_HALF_WAY = 40  # a step with this many marked examples has half the merit of the first
_PLANE_MISTAKES = 6  # on a plane, this many first mistakes are staged
_LATER_MISTAKES = 24  # on small data, this many mistakes after the first pass are staged


def choose(
    run: Outcome,
    cast: Sequence[int],
    asked: Sequence[Turn],
    share: float,
    *,
    plane: bool,
    small: bool,
) -> list[Guess]:
    """Steps in order, then the final model's guesses, the best first.

    The `asked` turns are picked whatever their merit.
    `share` is 1, or less where examples are so long that each comparison is slow.
    """
    picker = _Picker(run, max(1, round(_LOOKS * share**2)))
    picked = list(map(picker.take, guesses(run, asked))) if asked else []
    picked += _steps(run, picker, max(6, round(STEPS * share) - len(asked))) if run.marks else []
    picked += _verdicts(run, picker, max(4, round(TESTS * share)))
    chosen = {Turn(guess.example, guess.step): replace(guess, picked=True) for guess in picked}
    wanted = _extra(run, cast, plane) + (_everyone(run) if small else [])
    extra = [turn for turn in dict.fromkeys(wanted) if turn not in chosen]
    extra = [turn for turn in extra if turn.example not in run.excluded]
    found = [*chosen.values(), *guesses(run, extra)]
    return sorted(found, key=lambda guess: guess.step or run.steps + 1)


def _everyone(run: Outcome) -> list[Turn]:
    """For small data: the whole first pass, later mistakes, and every final guess."""
    later = [Turn(mark.example, mark.step) for mark in run.marks if mark.step > run.train]
    finals = (Turn(example, None) for example in range(len(run.items)))
    return [*_first_pass(run), *later[:_LATER_MISTAKES], *finals]


class _Picker:
    """Takes the best of some guesses, one place at a time, and no example twice."""

    def __init__(self, run: Outcome, looks: int) -> None:
        self._run, self._looks = run, looks
        self._seen: set[object] = set()
        self._marked: set[int] = set()  # in the steps that were taken
        self._leads: Counter[int] = Counter()  # how often each was the first decider

    def take(self, guess: Guess) -> Guess:
        self._seen.add(identity(self._run.items[guess.example]))
        self._leads.update(decider.example for decider in guess.deciders[:1])
        if guess.step:
            self._marked.add(guess.example)
        return guess

    def best(
        self, options: Iterable[Guess], preference: Callable[[Guess], float] = lambda _: 1.0
    ) -> list[Guess]:
        """The best, or nothing if all their examples are taken or excluded."""
        fresh = [g for g in options if identity(self._run.items[g.example]) not in self._seen]
        fresh = [guess for guess in fresh if guess.example not in self._run.excluded]
        # Kernels differ in scale, so a value counts as strong from the upper quartile on.
        values = sorted(abs(decider.value) for guess in fresh for decider in guess.deciders[:1])
        strong = values[len(values) * 3 // 4] if values else 1.0
        ranked = sorted(
            ((preference(g) * self._merit(g, strong), g) for g in fresh), key=lambda pair: -pair[0]
        )
        best, highest = [], -1.0
        for merit, guess in ranked[: self._looks]:
            if merit <= highest:  # `meaning` is slow, and can only lower it
                break
            if guess.deciders:
                merit *= meaning(self._run, guess.example, guess.deciders[0].example)
            if merit > highest:
                best, highest = [guess], merit
        return [self.take(guess) for guess in best]

    def _merit(self, guess: Guess, strong: float) -> float:
        merit = clarity(self._run, guess) * (1e-6 if guess.conflict else 1.0)
        for lead in guess.deciders[:1]:
            merit *= min(1.0, abs(lead.value) / strong)
            # Prefer a decider that the viewer saw being marked, but not the same one every time.
            merit *= 1.5 if lead.example in self._marked else 1.0
            merit *= 0.6 ** self._leads[lead.example]
        return merit


def first_turns(run: Outcome, examples: Collection[int]) -> list[Turn]:
    return [turn for turn in _first_pass(run) if turn.example in examples]


def _affordable(run: Outcome) -> int:
    """How many turns can be taken apart, if each needs a value with every marked example."""
    size = sum(size_of(run.items[example]) for example in run.weights)
    return max(_FEWEST, min(_CANDIDATES, int(_WORK / max(size, 1))))


def _first_pass(run: Outcome) -> list[Turn]:
    return [Turn(each.example, each.step) for each in run.predictions[: run.train]]


def _steps(run: Outcome, picker: _Picker, places: int) -> list[Guess]:
    """The first mistake; early mistakes and right guesses of both classes; later mistakes."""
    mistakes = {mark.step for mark in run.marks}
    again = [Turn(mark.example, mark.step) for mark in run.marks if mark.step > run.train]
    opening = Turn(run.marks[0].example, run.marks[0].step)
    early = [Turn(m.example, m.step) for m in run.marks[:_CANDIDATES] if m.step <= run.train]
    turns = dict.fromkeys([opening, *_first_pass(run)[:_CANDIDATES], *early[: _CANDIDATES // 4]])
    later = [turn for turn in again[: _affordable(run)] if turn != opening]
    first, *others = *guesses(run, list(turns)), *guesses(run, later)
    picked = [] if first.example in run.excluded else [picker.take(first)]
    others = [guess for guess in others if guess.deciders and not guess.conflict]

    def earliness(guess: Guess) -> float:
        marked = len(guess.deciders) + guess.positive.count + guess.negative.count + guess.silent
        return 1 / (1 + marked / _HALF_WAY)

    # Early mistakes on each class, early right guesses on each, and later mistakes.
    kinds: dict[tuple[bool, int] | None, list[Guess]] = {
        kind: [] for kind in ((True, -1), (True, 1), (False, 1), (False, -1), None)
    }
    for guess in others:
        is_early = (guess.step or 0) <= run.train
        kind = (guess.step in mistakes, run.labels[guess.example]) if is_early else None
        kinds[kind].append(guess)
    for options in islice(cycle(kinds.values()), len(kinds) * places):
        if len(picked) < places:
            picked += picker.best(options, earliness)
    return picked


def _verdicts(run: Outcome, picker: _Picker, places: int) -> list[Guess]:
    """Tests of both classes, with failures at about their true rate and each outcome shown.

    Training examples stand in where there is no test, and come as well for the SVM, which has
    no steps.
    """
    tests, training = run.shown(range(run.train, len(run.items))), run.shown(range(run.train))
    picked = []
    for examples in [tests] if tests and run.marks else [tests, training]:
        failed = [example for example in examples if run.fails(example)]
        passed = [example for example in examples if not run.fails(example)]
        room = min(places, len(examples))
        failures = round(room * len(failed) / max(len(examples), 1))
        failures = min(max(failures, bool(failed)), room - bool(passed))
        for outcome, count in (passed, room - failures), (failed, failures):
            picked += _of_both_classes(run, picker, outcome, count)
    return picked


def _of_both_classes(run: Outcome, picker: _Picker, examples: list[int], count: int) -> list[Guess]:
    """One of each class; then the classes take turns, so long as their guesses are decisive."""
    sides = []
    for label in 1, -1:
        side = [example for example in examples if run.labels[example] == label]
        side.sort(key=lambda example: -readability(run, example))
        turns = [Turn(example, None) for example in side[: _affordable(run)]]
        sides.append(list(guesses(run, turns)))

    def shows_well(guess: Guess) -> bool:
        leads = (decider.example for decider in guess.deciders[:3])
        return guess.decisive and suitability(run, guess.example, *leads) == 1

    decisive = [list(filter(shows_well, side)) for side in sides]
    both = sides[0] + sides[1]
    picked: list[Guess] = []
    rounds = [*sides, *decisive * count] if count > 1 else []
    for options in rounds + [both] * count:
        if len(picked) < count:
            picked += picker.best(options)
    # If every candidate repeats an example that is already shown, take one anyway.
    return picked or both[: min(count, 1)]


def _extra(run: Outcome, cast: Sequence[int], plane: bool) -> list[Turn]:
    """The cast's turns, the first mistakes on a plane, and one on an item under both labels."""
    mistakes = [Turn(mark.example, mark.step) for mark in run.marks]
    return [
        *first_turns(run, set(cast)),
        *(Turn(example, None) for example in cast),
        *mistakes[: _PLANE_MISTAKES * plane],
        *islice((turn for turn in mistakes if run.is_contradicted(turn.example)), 1),
    ]
