"""Who appears: the guesses that tell the story best, and the pairs most worth taking apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, zip_longest
from typing import TypeVar

from intellidance.explain.exhibits import Exhibit
from intellidance.explain.guesses import Verdict
from intellidance.explain.learned import Weighed
from intellidance.explain.likeness import likeness
from intellidance.explain.pair import Pair
from intellidance.explain.pieces import meaning
from intellidance.explain.run import Run
from perceptron_core.errors import InputError

CROWD = 9
_READABLE, _SHORT = 70, 36  # characters
T = TypeVar("T")


@dataclass(frozen=True)
class Casting:
    """Each list has the most telling first."""

    title: str
    crowd: list[int]  # training examples of both classes in turn, all compared with each other
    steps: list[Verdict]  # those asked for; the first mistake; the duet's; then the others
    tests: list[Verdict]
    pairs: list[Pair]
    trained: list[int]  # all staged training examples, the wrongly classed at about their true rate
    marked: list[int]  # those of them that are marked, of both classes in turn

    def having(self, run: Run, features: Sequence[Weighed], side: int) -> list[int]:
        """Dancers of one class, first those in whom these features occur."""
        own = self._plainest(run, side)
        found = ([e for e in own if feature.places_in(run.exhibit(e))] for feature in features)
        return list(dict.fromkeys([*alternate(*found), *own]))

    def typical(self, run: Run, side: int, count: int) -> list[int]:
        """Clear cases of one class, which start with different words if they can."""
        own = self._plainest(run, side)
        firsts = {run.exhibit(e).text.casefold().split(" ")[0]: e for e in reversed(own)}.values()
        return sorted(own, key=lambda e: (_drawbacks(run, e), e not in firsts))[:count]

    def _plainest(self, run: Run, side: int) -> list[int]:
        """Those with most score for their length come first."""
        own = (example for example in self.trained if run.label(example) == side)
        lengths = {example: max(len(run.exhibit(example).text), _SHORT) for example in own}
        return sorted(lengths, key=lambda e: (_drawbacks(run, e), -abs(run.score(e)) / lengths[e]))

    @property
    def examples(self) -> list[int]:
        """Everyone who may dance. The duets come often, to give their tokens the plainest steps."""
        verdicts = (*self.steps, *self.tests)
        met = (example for v in verdicts for pull in v.pulls for example in pull.pair.ids)
        first = next((step.pulls[0].pair.ids for step in self.steps if step.pulls), ())
        return [*{*self.pairs[0].ids, *first}] * 10 + [*dict.fromkeys([*self.crowd, *met])]


def cast_for(run: Run, wanted: Sequence[int], pair: tuple[int, int] | None, title: str) -> Casting:
    trace = run.trace
    if absent := [trace.examples[e].name for e in (*wanted, *(pair or ())) if e not in trace.pool]:
        raise InputError(f"the trace keeps no comparisons for {absent[0]}; learn again from data")
    steps = _steps(run, wanted, pair)
    met = [pull.pair for step in steps for pull in step.pulls[:1] if len(set(pull.pair.ids)) > 1]
    tests = _tests(run, wanted)
    met += [pull.pair for test in tests for pull in test.pulls[:1]]
    few = sorted(trace.pool, key=run.is_unfit)[:3]
    others = [run.pair(*ids) for ids in (trace.pair, *combinations(few, 2)) if ids]
    others.sort(key=lambda each: any(map(run.is_unfit, each.ids)))
    ranked = sorted([*met[:1], *others[:1]], key=lambda p: -_appeal(p) * (1.5 if p in met else 1))
    pairs = [run.pair(*pair)] if pair else []
    pairs += [*ranked, *sorted(met, key=_appeal, reverse=True), *others]
    unique = {frozenset(each.ids): each for each in reversed(pairs)}
    pairs = [each for each in dict.fromkeys(pairs) if each in unique.values()]
    crowd = _crowd(run, wanted)
    trained = _trained(run, [*(step.example for step in steps[:4]), *crowd, *trace.staged])
    marked = alternate(
        *([e for e in trained if run.marks(e) and run.label(e) == y] for y in (1, -1))
    )
    asked = [Verdict(run, guess) for guess in trace.steps if guess.step in trace.asked_steps]
    steps = [*asked, *(step for step in steps if step.step not in trace.asked_steps)]
    return Casting(title, crowd, steps, tests, pairs, trained, marked)


def alternate(*queues: Iterable[T]) -> list[T]:
    return [each for turn in zip_longest(*queues) for each in turn if each is not None]


def _drawbacks(run: Run, example: int) -> tuple[bool, ...]:
    """Of showing it as an instance of its class, the worst first."""
    return run.is_unfit(example), run.is_wrong(example), len(run.exhibit(example).text) > _READABLE


def _crowd(run: Run, wanted: Sequence[int]) -> list[int]:
    """Short examples come first, since the first of each class will be read out."""
    pool = [example for example in run.trace.pool if not run.is_test(example)]
    lengths = {example: len(run.exhibit(example).text) for example in pool}
    pool.sort(key=lambda e: (run.is_wrong(e), not 24 <= lengths[e] <= _READABLE))
    pool.sort(key=lambda e: (e not in wanted, run.is_unfit(e)))
    both = alternate(*([e for e in pool if run.label(e) == side] for side in (1, -1)))
    return list(dict.fromkeys([*both[:2], *(e for e in pool if e in wanted), *both]))[:CROWD]


def _trained(run: Run, familiar: Iterable[int]) -> list[int]:
    examples = [example for example in dict.fromkeys(familiar) if not run.is_test(example)]
    right = ([e for e in examples if not run.is_wrong(e) and run.label(e) == y] for y in (1, -1))
    wrong = [example for example in examples if run.is_wrong(example)]
    return _mixed(alternate(*right), wrong, run.end.train, run.end.train_correct, 3)


def _mixed(right: list[T], wrong: Iterable[T], total: int, correct: int, first: int) -> list[T]:
    """The wrong ones among the right at their true rate, starting at this place."""
    mixed = list(right)
    for index, each in enumerate(wrong):
        mixed.insert(first + int(index * total / max(total - correct, 1)), each)
    return mixed


def _appeal(pair: Pair) -> float:
    """High for two short examples that share a few weighty, meaningful pieces, but not all."""
    a, b = pair.exhibits
    reasons = likeness(pair).reasons
    if not reasons or a.item == b.item:
        return 0
    if a.values:
        return 2 + sum(r.agrees for r in reasons[:2]) + (pair.explanation.value > 0) * 2
    worths = [meaning(reason.piece, a) for reason in reasons]
    phrase = any(r.kind in ("run", "shape") and meaning(r.piece, a) == 1 for r in reasons)
    short = max(len(a.text), len(b.text)) <= 90
    return (sum(worths) + 1.5 * phrase + short + (a.label != b.label) / 4) * _ease(a) * _ease(b)


def _ease(exhibit: Exhibit) -> float:
    """A large tree must be folded, and a word that a text repeats matches in several places."""
    if exhibit.is_tree:
        return 1.0 if len(exhibit.text) <= _SHORT else 0.65
    if exhibit.names.characters:
        return 1.0
    return len(set(exhibit.tokens.values())) / max(len(exhibit.tokens), 1)


def _obscurity(verdict: Verdict) -> int:
    """Least where the reason is one that `learned` will list, and nothing needs explaining away."""
    if not (verdict.culprit and verdict.reason) or verdict.has_twins:
        return 4
    pair = verdict.culprit.pair
    told = sum(piece.weight for piece in pair.telling())
    is_spread = not verdict.exhibit.values and told < 0.4 * pair.explanation.value
    return 2 * (not verdict.has_learned_reason) + is_spread + verdict.sets_twins_aside


def _tactful(verdicts: Sequence[Verdict], wanted: Sequence[int]) -> list[Verdict]:
    """Without the awkward, unless they are asked for or no other has their outcome."""
    outcomes = {each.mistake for each in verdicts if each.marked and not each.is_awkward}
    return [
        each
        for each in verdicts
        if not each.is_awkward or each.example in wanted or each.mistake not in outcomes
    ]


def _steps(run: Run, wanted: Sequence[int], pair: tuple[int, int] | None) -> list[Verdict]:
    trace = run.trace
    everything = [Verdict(run, guess) for guess in trace.steps]
    if not trace.surface:
        everything = _tactful(everything, wanted)
    picked = {guess.step for guess in trace.steps if guess.picked or guess.example in wanted}
    opening = [step for step in everything if step.mistake and not step.marked][:1]
    informed = [step for step in everything if step.pulls and not step.conflict]
    if not informed:
        return opening or everything[:1]
    if trace.surface:  # on the plane, the first mistakes are the story
        mistakes = [step for step in informed if step.mistake]
        right = [step for step in informed if not step.mistake and step.step in picked]
        asked = [
            step for step in informed if step.example in wanted and run.turn(step.step or 1)[0] == 1
        ]
        return list(
            dict.fromkeys(chain(opening, mistakes[:1], asked, mistakes[:3], right[:1], mistakes))
        )

    def worth(step: Verdict) -> float:
        first = step.pulls[0].pair
        asked = 2 * (set(first.ids) == set(pair or ()))
        return (_appeal(first) + asked) * (1 if step.is_decided_on_stage else 0.5)

    best = max(map(worth, informed))
    duet = next(step for step in informed if worth(step) >= 0.7 * best)
    later = [step for step in informed if (step.step or 0) > (duet.step or 0)]
    later.sort(
        key=lambda s: (
            s.step not in picked,
            not s.is_decided_on_stage,
            s.pulls[0].pair.ids[0] == s.example,
        )
    )
    tugs = [step for step in later if len({pull.side for pull in step.pulls}) > 1]
    right = [step for step in (*tugs, *later) if not step.mistake]
    wrong = [step for step in (*tugs, *later) if step.mistake]
    asked = list({s.example: s for s in reversed(everything) if s.example in wanted}.values())
    turns = alternate(
        *(map(list, map(dict.fromkeys, (right, wrong) if duet.mistake else (wrong, right))))
    )
    conflicts = [step for step in everything if step.conflict and step.mistake][:1]
    return list(dict.fromkeys(chain(opening, [duet], asked, turns[:4], conflicts, turns)))


def _tests(run: Run, wanted: Sequence[int]) -> list[Verdict]:
    """A success, a failure if there is one, and then both at about their true rates."""
    guesses = sorted(run.trace.tests, key=lambda guess: not guess.picked)
    tests = [v for v in (Verdict(run, g) for g in guesses) if not v.votes or v.score * v.label > 0]
    tests = _tactful(tests, wanted)
    tests.sort(key=lambda test: (not test.is_decided_on_stage, test.conflict, _obscurity(test)))
    right = alternate(*([t for t in tests if not t.mistake and t.truth == y] for y in (1, -1)))
    wrong = (test for test in tests if test.mistake)
    mixed = _mixed(right, wrong, run.end.test, run.end.test_correct, 1)
    return sorted(mixed, key=lambda test: test.example not in wanted)
