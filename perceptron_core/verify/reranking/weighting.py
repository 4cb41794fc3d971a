"""How the prior's weight was chosen: the rule, and the trials if their groups are checked."""

import math
from itertools import pairwise

from perceptron_core.trace.reranking import Weighting
from perceptron_core.verify.cursor import Cursor, require, require_fields
from perceptron_core.verify.numbers import require_close
from perceptron_core.verify.reranking.premises import Rivals
from perceptron_core.verify.reranking.scores import MarkedSum, Sample
from perceptron_core.verify.reranking.training import turn_order


def check_weighting(cursor: Cursor, given: Rivals, sample: Sample) -> tuple[float, bool]:
    """The weight, and whether nothing about it is left unchecked."""
    if given.start.prior is None:
        return 0.0, True
    said = cursor.take(Weighting)
    weights = [trial.weight for trial in said.trials]
    tenfold = all(a > 0 and math.isclose(10 * a, b) for a, b in pairwise(weights[1:]))
    require(weights[:1] == [0] and weights[2:] and tenfold, "it should try 0, then rise tenfold")
    require(1 <= said.groups <= given.train, "the trials cannot have so many groups")
    top = max(trial.quality for trial in said.trials)
    require_fields(said, weight=max(t.weight for t in said.trials if t.quality == top))
    groups = next(given.passes())[: said.groups]
    if not all(group in sample.places for group in groups):
        return said.weight, False
    for trial in said.trials:
        found = _qualities(given, sample, groups, trial.weight)
        mean, size = (math.fsum(each) / len(found) for each in (found, map(abs, found)))
        require_close(f"the quality under {trial.weight:g}", trial.quality, mean, size)
    return said.weight, True


def _qualities(given: Rivals, sample: Sample, groups: list[int], beta: float) -> list[float]:
    """The quality of the averaged perceptron's pick in each group, before it learns from it."""
    now, ever, found = MarkedSum(given, sample, beta), MarkedSum(given, sample, beta), []
    for group in groups:
        members, place, best = given.groups[group], sample.places[group], given.best(group)
        found.append(given.qualities[members[ever.tops(place).likely.argmax()]])
        tops = now.tops(place).likely
        pick = members[next((at for at in turn_order(given, group) if tops[at]), 0)]
        if given.qualities[pick] < given.qualities[best]:
            now.add(best, 1)
            now.add(pick, -1)
        ever.absorb(now, 1)
    return found
