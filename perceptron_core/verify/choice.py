"""How the kernel was chosen: the rule always, and the trials as far as time allows."""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from perceptron_core.trace import events as ev
from perceptron_core.verify.algebra import Gram
from perceptron_core.verify.coordinates import Space, spaces_of
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.definitions.identity import without_zeros
from perceptron_core.verify.numbers import Floats
from perceptron_core.verify.premises import Compared, Premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.spec import Spec

_BUDGET = 1.5e9  # nanoseconds, roughly
_REPLAYING = 1e5  # nanoseconds for each example of a trial, beside its kernel values
_LISTED = 100  # nanoseconds for one kernel value, where the features are written out


class Rerun(NamedTuple):
    """How many of the trials were recomputed."""

    done: int = 0
    trials: int = 0

    def added_to(self, report: Report) -> Report:
        if not self.trials:
            return report
        rule = "the rule that chose the kernel"
        if self.done == self.trials:
            return replace(report, recomputed=(*report.recomputed, f"{rule}, and all its trials"))
        some = f"{self.done} of the {self.trials} trials of kernels (--full takes every one)"
        recomputed, sampled = (*report.recomputed, rule), (*report.sampled, some)
        return replace(report, full=False, recomputed=recomputed, sampled=sampled)


def check_choice(cursor: Cursor, given: Premises, full: bool) -> Rerun:
    said = cursor.take(ev.Choice)
    if said.reason != "given":
        rarer = min(given.labels[: given.train].count(label) for label in (1, -1))
        different = len(given.classes[1] | given.classes[-1])
        is_small = different < ev.FEWEST_TRIED or rarer < ev.FEWEST_OF_A_CLASS
        require(is_small == (said.reason == "too-small"), "its reason does not fit the data's size")
    if said.reason in ("given", "too-small"):
        require_fields(said, candidates=(), chosen=None, examples=0)
        return Rerun()

    most = min(given.train, ev.MOST_TRIED)
    require(ev.FEWEST_TRIED <= said.examples <= most, "the trials cannot have so many examples")
    kernels = [trial.kernel for trial in said.candidates]
    require(kernels and len(set(kernels)) == len(kernels), "it should list kernels, once each")
    specs = [_checked_spec(trial, said.examples) for trial in said.candidates]
    chosen = _check_rule(said, given.is_plane)
    require(kernels[chosen] == given.start.kernel, "the run has another kernel than the chosen")

    chance = random.Random(f"trials {given.start.seed}")
    draws = [chance.random() for _ in range(given.train)]
    examples = sorted(range(given.train), key=draws.__getitem__)[: said.examples]
    items, labels = [given.items[x] for x in examples], [given.labels[x] for x in examples]
    folds, left, done = _folds([*map(without_zeros, items)], labels), _BUDGET, 0
    for at in sorted(range(len(specs)), key=lambda at: (at != chosen, -said.candidates[at].right)):
        spaces = spaces_of(tried := Compared(specs[at], items))
        value = _LISTED if spaces else sum(base.effort(items) for base in specs[at].bases)
        if (cost := len(items) * (_REPLAYING + len(items) * value)) <= left or full:
            _check_trial(said.candidates[at], _rows(tried, spaces), labels, folds, given.start.seed)
            left, done = left - cost, done + 1
    return Rerun(done, len(specs))


def _checked_spec(trial: ev.Trial, examples: int) -> Spec:
    spec = Spec(trial.kernel)
    require(not spec.unknown, "only built-in kernels are candidates")
    require(spec.expression.matches(trial.formula), "a candidate's structure is not its spec's")
    require(0 <= trial.right <= examples, "a candidate has more right than there are examples")
    require(trial.mistakes >= 0 and trial.effort > 0, "a candidate's figures must be positive")
    return spec


def _check_rule(said: ev.Choice, plane: bool) -> int:
    """Drop candidates step by step. The reason is the step that drops the most accurate."""
    trials, reason = said.candidates, "best"
    field, top = list(range(len(trials))), max(trial.right for trial in trials)

    def narrow(why: str, stays: Callable[[ev.Trial], bool]) -> None:
        nonlocal field, reason
        field = [at for at in field if stays(trials[at])] or field
        if reason == "best" and all(trials[at].right < top for at in field):
            reason = why

    def drop_slower_than(seconds: float) -> None:
        least = min(trials[at].effort for at in field)
        narrow("cheaper", lambda t: t.effort <= seconds or t.effort <= ev.ALIKE_EFFORT * least)

    drop_slower_than(ev.AFFORDABLE)
    best, count = max(trials[at].right for at in field), said.examples
    narrow("", lambda t: count * (best - t.right) ** 2 <= max(count, best * (count - best)))
    drop_slower_than(ev.QUICK)
    narrow("converges", lambda trial: trial.converged)
    straight = [at for at in field if trials[at].kernel.startswith("polynomial(degree=1,")]
    if plane and straight and trials[straight[0]].converged:
        field, reason = straight, "line"
    narrow("teaches", lambda trial: trial is trials[field[0]])
    require_fields(said, chosen=field[0], reason=reason)
    return field[0]


def _folds(keys: Sequence[Hashable], labels: Sequence[int]) -> list[int]:
    by_class = (key for side in (1, -1) for key, y in zip(keys, labels, strict=True) if y == side)
    ranks = {key: rank for rank, key in enumerate(dict.fromkeys(by_class))}
    return [ranks[key] % ev.FOLDS for key in keys]


def _rows(tried: Compared, spaces: Sequence[Space] | None) -> Callable[[int], Floats]:
    everyone = np.arange(len(tried.items))
    if not spaces:
        gram = Gram(tried, everyone.tolist())
        return lambda example: gram.row(example).value
    values = sum(space.values(everyone, everyone)[0] for space in spaces)
    return np.asarray(values).__getitem__


def _check_trial(
    said: ev.Trial,
    rows: Callable[[int], Floats],
    labels: Sequence[int],
    folds: Sequence[int],
    seed: int,
) -> None:
    @cache
    def terms(example: int) -> Floats:
        values = rows(example)
        return np.array([labels[example] * values, ev.TIE * np.abs(values)])

    right, mistakes, converged = 0, 0, True
    for fold in range(ev.FOLDS):
        training = [x for x, own in enumerate(folds) if own != fold]
        chance, sums = random.Random(seed), np.zeros((2, len(labels)))
        for _ in range(ev.TRIAL_PASSES):
            before = mistakes
            for _, x in sorted((chance.random(), x) for x in training):
                if (sums.item(0, x) > sums.item(1, x)) != (labels[x] > 0):
                    sums += terms(x)
                    mistakes += 1
            if mistakes == before:
                break
        else:
            converged = False
        guesses = zip(sums[0] > sums[1], labels, folds, strict=True)
        right += sum(bool(guess) == (y > 0) for guess, y, own in guesses if own == fold)
    figures = (said.right, said.mistakes, said.converged), (right, mistakes, converged)
    require(figures[0] == figures[1], f"the trial of {said.kernel} recomputes as {figures[1]}")
