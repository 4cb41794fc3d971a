"""All the pieces that a kernel could count, and a few of their names."""

from collections.abc import Iterable
from typing import NamedTuple

from intellidance.explain.numbers import amount
from intellidance.explain.pair import Pair
from intellidance.explain.run import Run
from perceptron_core.trace.events import Features

_FEW, _NAMES = 300, 14
_STOPS = ".,:;!?'"


class FeatureCount(NamedTuple):
    bound: str  # "exactly", "at_least", "infinite" or "uncounted"
    text: str = ""
    exact: int | None = None

    @property
    def is_few(self) -> bool:
        """Few enough to write out."""
        return self.bound == "exactly" and (self.exact or _FEW) < _FEW


def feature_count(run: Run) -> FeatureCount:
    for found in run.trace.all(Features):
        if found.log10 is None:
            return FeatureCount("infinite")
        return FeatureCount(
            found.bound.replace(" ", "_"), amount(found.count, found.log10), found.count
        )
    return FeatureCount("uncounted")


def sample_names(pairs: Iterable[Pair]) -> list[str]:
    """Those with a stop or a comma at either end come last: among the specks it would be lost."""
    names = dict.fromkeys(piece.name for pair in pairs for piece in pair.telling(4))
    return sorted(names, key=lambda name: name != name.strip(_STOPS))[:_NAMES]
