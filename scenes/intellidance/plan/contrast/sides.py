"""Two runs on the same examples: where they disagree, and who shows it best."""

from itertools import chain, zip_longest
from typing import NamedTuple

from intellidance.plan.casting import Pair, cast_for
from intellidance.plan.script import Script
from intellidance.plan.story import Story

DANCERS, JUDGED = 5, 3  # on each half of the stage


class Side(NamedTuple):
    name: str  # "A" or "B"
    setting: dict[str, str]  # the options in which the two differ
    story: Story

    @property
    def is_svm(self) -> bool:
        return self.story.start.learner == "svm"

    @property
    def described(self) -> str:
        return ", ".join(
            value if option in ("kernel", "learner") else f"{option} = {value}"
            for option, value in self.setting.items()
        )

    def guess(self, example: int) -> int:
        return self.story.trace.scores[example].guess


Sides = tuple[Side, Side]


def telling_pair(story: Story) -> Pair:
    """The most alike of the few pairs that the lecture would take apart."""
    return max(cast_for(story, (), None).pairs[:5], key=lambda pair: story.trace.value(*pair))


def disputed(sides: Sides) -> list[int]:
    """The test examples that the final models class differently; failing that, training ones."""
    a, b = sides
    differing = [e for e in a.story.trace.scores if a.guess(e) != b.guess(e)]
    return list(filter(a.story.is_test, differing)) or differing


def judged(sides: Sides) -> list[int]:
    """A few of the disputed, won by each side in turn; with no dispute, a few of each class."""
    a, b = sides
    staged = b.story.items
    if examples := sorted(disputed(sides), key=lambda e: e not in staged):
        queues = [[e for e in examples if s.guess(e) == a.story.label(e)] for s in sides]
    else:
        examples = list(filter(a.story.is_test, staged)) or list(staged)
        queues = [[e for e in examples if a.story.label(e) == label] for label in (1, -1)]
    turns = chain.from_iterable(zip_longest(*sorted(queues, key=len, reverse=True)))
    return [example for example in turns if example is not None][:JUDGED]


def company(sides: Sides, pair: Pair) -> list[int]:
    """The pair, and the training examples whose marks differ most tellingly."""
    a, b = (side.story for side in sides)
    kinds: dict[tuple[bool, bool], list[int]] = {
        kind: [] for kind in ((True, False), (False, True), (True, True), (False, False))
    }
    for example in sorted(b.items, key=lambda e: -abs(a.marks(e) - b.marks(e))):
        if example not in pair and not b.is_test(example):
            kinds[a.marks(example) > 0, b.marks(example) > 0].append(example)
    others = [e for turn in zip_longest(*kinds.values()) for e in turn if e is not None]
    return [*pair, *others][:DANCERS]


def results(sides: Sides, script: Script) -> list[tuple[str, str, str]]:
    """The closing table. What has no meaning for an SVM is a dash."""

    def column(side: Side) -> list[str]:
        end = side.story.end
        converged = script.text("contrast.yes" if end.converged else "contrast.no")
        training = [f"{end.epochs:,}", converged, f"{end.mistakes:,}"]
        tested = "contrast.share" if end.test else "contrast.no_test"
        return [
            *(["–"] * len(training) if side.is_svm else training),
            f"{end.marked:,}",
            script.text("contrast.share", correct=end.train_correct, total=end.train),
            script.text(tested, correct=end.test_correct, total=end.test),
        ]

    kept = "supports" if any(side.is_svm for side in sides) else "marked"
    names = "passes", "converged", "mistakes", kept, "train", "test"
    rows = zip(names, column(sides[0]), column(sides[1]), strict=True)
    return [(script.text(f"contrast.{name}_row"), a, b) for name, a, b in rows if {a, b} != {"–"}]
