"""Two runs on the same examples: where they disagree, and who shows it best."""

from typing import NamedTuple

from intellidance.explain.run import Run
from intellidance.narration.script import Script
from intellidance.plan.casting import alternate

DANCERS, JUDGED = 4, 2  # on each half of the stage


class Side(NamedTuple):
    name: str  # "A" or "B"
    setting: dict[str, str]  # the options in which the two differ
    run: Run

    @property
    def described(self) -> str:
        return ", ".join(
            value if option in ("kernel", "learner") else f"{option} = {value}"
            for option, value in self.setting.items()
        )

    def guess(self, example: int) -> int:
        return self.run.trace.scores[example].guess


Sides = tuple[Side, Side]


def disputed(sides: Sides) -> list[int]:
    """The test examples that the final models class differently; failing that, training ones."""
    a, b = sides
    differing = [e for e in a.run.trace.scores if a.guess(e) != b.guess(e)]
    return list(filter(a.run.is_test, differing)) or differing


def judged(sides: Sides) -> list[int]:
    """A few disputed examples, which A and B get right in turn; with none, one of each class."""
    a, b = sides
    staged = sorted(b.run.trace.staged, key=b.run.is_unfit)
    fit = {example for example in staged if not b.run.is_unfit(example)}
    shown = (example for example in disputed(sides) if example not in b.run.trace.excluded)
    if examples := sorted(shown, key=lambda e: (e not in fit, e in staged)):
        queues = [[e for e in examples if s.guess(e) == a.run.label(e)] for s in sides]
    else:
        examples = list(filter(a.run.is_test, staged)) or list(staged)
        queues = [[e for e in examples if a.run.label(e) == label] for label in (1, -1)]
    return alternate(*sorted(queues, key=len, reverse=True))[:JUDGED]


def company(sides: Sides, pair: tuple[int, int]) -> list[int]:
    """The pair, and training examples marked by only A, only B, both and neither, in turn."""
    a, b = (side.run for side in sides)
    kinds: dict[tuple[bool, bool], list[int]] = {
        kind: [] for kind in ((True, False), (False, True), (True, True), (False, False))
    }
    for example in sorted(b.trace.staged, key=lambda e: -abs(a.marks(e) - b.marks(e))):
        if example not in pair and not b.is_test(example):
            kinds[a.marks(example) > 0, b.marks(example) > 0].append(example)
    return [*pair, *alternate(*kinds.values())][:DANCERS]


def results(sides: Sides, script: Script) -> list[tuple[str, str, str]]:
    """The closing table. What has no meaning for an SVM is a dash."""

    def column(side: Side) -> list[str]:
        end = side.run.end
        converged = script.text("contrast.yes" if end.converged else "contrast.no")
        training = [f"{end.epochs:,}", converged, f"{end.mistakes:,}"]
        tested = "contrast.share" if end.test else "contrast.no_test"
        return [
            *(["–"] * len(training) if side.run.is_svm else training),
            f"{end.marked:,}",
            script.text("contrast.share", correct=end.train_correct, total=end.train),
            script.text(tested, correct=end.test_correct, total=end.test),
        ]

    kept = "supports" if any(side.run.is_svm for side in sides) else "marked"
    names = "passes", "converged", "mistakes", kept, "train", "test"
    rows = zip(names, column(sides[0]), column(sides[1]), strict=True)
    return [(script.text(f"contrast.{name}_row"), a, b) for name, a, b in rows if {a, b} != {"–"}]
