"""The examples that a lesson asks to have on stage, and a check that they can be."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from perceptron_core.errors import InputError
from perceptron_core.examples import Dataset
from perceptron_core.wording import quoted


@dataclass(frozen=True)
class Wishes:
    cast: Sequence[int] = ()
    pair: tuple[int, int] | None = None
    steps: Sequence[int] = ()  # examples whose first turn must be shown
    pool: Sequence[int] = ()  # fixed in advance, when an older trace is migrated

    def check(self, dataset: Dataset, excluded: Set[int]) -> None:
        examples = dataset.examples
        wanted = {"cast": self.cast, "pair": self.pair or (), "steps": self.steps}
        for option, ids in (*wanted.items(), ("exclude", excluded)):
            if beyond := [example for example in ids if not 0 <= example < len(examples)]:
                last = len(examples) - 1
                raise InputError(f"{option} names example {beyond[0]}; ids run from 0 to {last}")
        if self.pair and self.pair[0] == self.pair[1]:
            raise InputError("pair names the same example twice")
        for option, ids in wanted.items():
            if both := [examples[example].name for example in ids if example in excluded]:
                raise InputError(f"{option} asks for {both[0]}, which exclude keeps off the stage")
        if tests := [examples[x].name for x in self.steps if x >= len(dataset.train)]:
            raise InputError(f"steps asks for {tests[0]}, but a test has no turn; name it in cast")
        for label, name in (1, dataset.positive), (-1, dataset.negative):
            own = {x for x, example in enumerate(dataset.train) if example.label == label}
            if own and own <= excluded:
                raise InputError(f"exclude leaves no training example of {quoted(name)} to show")
