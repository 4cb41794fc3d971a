"""A dancer for your own Manim scenes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from manim import RIGHT, VGroup, VMobject
from numpy.typing import NDArray

from intellidance.mobjects.marks import Mark
from intellidance.motion.cues import Gesture, Step
from intellidance.motion.perform import perform
from intellidance.motion.skeleton import Joint
from intellidance.motion.vocabulary import Vocabulary
from intellidance.stage.body import Body
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.labels import label as text_label
from intellidance.theme import load_theme
from perceptron_core.examples import Item, Vector
from perceptron_core.kernels.items import as_item
from perceptron_core.readers.dataset.items import looks_like_tree
from perceptron_core.trees import Tree

Array: TypeAlias = NDArray[np.float64]
Example: TypeAlias = str | Sequence[str] | Sequence[float] | Array | Tree | Vector

# Manim moves an invisible triangle with the body, from which `placing` reads its transform.
_TRACER = 1e-4  # its size, in body heights


class Placing(NamedTuple):
    """How Manim has moved and coloured a dancer, so that a new pose can be treated the same."""

    axes: Array  # (3, 3): the vectors of one body height across and one up, and the origin
    gain: float  # colours are `gain * own + bias`
    bias: Array


class Dancer(VGroup):
    """One example, standing ready to dance it. Move, scale, colour and copy it like any mobject.

    Parameters
    ----------
    example
        A string (its characters, or a tree in brackets), a list of tokens, a `Tree` or a list of
        numbers.
        A token that names a sub-movement, such as "plié", is danced as that.
    costume
        Any whole number picks a look. None is the silver machine.
    height
        Standing, in Manim's units.
    theme
        "dark" or "light": the background that marks and labels must show on.
    vocabulary
        The step for each token. By default it follows from the token's spelling.
    """

    def __init__(
        self,
        example: Example = (),
        *,
        costume: int | None = 0,
        height: float = 3.0,
        theme: str = "dark",
        vocabulary: Vocabulary | None = None,
    ) -> None:
        super().__init__()
        self.example, self.costume, self.theme = item_of(example), costume, theme
        self.vocabulary = vocabulary or _by_spelling(self.example)
        self.inks = load_theme(theme).inks
        self.label, self.marks = 0, 0
        self.body, self.badge, self._tracer = Body(costume), VGroup(), VMobject(stroke_width=0)
        self.add(self._tracer, self.body, self.badge)
        standing = perform([Gesture(1.0, (0, 0))], np.zeros(1))
        placing = Placing(np.diag([height, height, 0.0]), 1.0, np.zeros(4))
        self.take(standing[0], Outlines(standing, np.ones(1)), 0, placing)
        self.center()

    @classmethod
    def company(
        cls,
        *examples: Example,
        movements: Mapping[str, str] | None = None,
        height: float = 3.0,
        theme: str = "dark",
    ) -> VGroup:
        """A row of dancers in different costumes, whose unequal tokens are sure to look unlike.

        `movements` gives tokens a sub-movement's name, a movement file or a range of a capture.
        """
        vocabulary = Vocabulary([item_of(example) for example in examples], movements or {})
        dancers = (
            cls(example, costume=number, height=height, theme=theme, vocabulary=vocabulary)
            for number, example in enumerate(examples)
        )
        return VGroup(*dancers).arrange(RIGHT, buff=height * min(1.3, 2.6 / max(len(examples), 1)))

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.vocabulary.phrase(self.example)

    def pin(self, label: int) -> Self:
        """Wear a round mark for 1 or a diamond for -1. The same mark again shows as a count."""
        size = self.standing_height()
        mark = Mark(label, 0.048 * size, self.theme)
        self.label, self.marks = label, self.marks + 1 if label == self.label else 1
        if self.marks > 1:
            count = text_label(f"×{self.marks}", 0.085 * size, self.inks["text"], bold=True)
            mark.add(count.next_to(mark, RIGHT, buff=0.06 * size))
        for old in self.badge.get_family():
            old.clear_points()  # a scene in mid-play goes on drawing what it began with
        self.badge.submobjects = [mark.shift(self.heart())]
        return self

    def standing_height(self) -> float:
        """In Manim's units, whatever the pose."""
        return float(np.linalg.norm(self.placing().axes[1]))

    def heart(self) -> Array:
        """The point on the chest where a mark goes."""
        return _placed(self.pose[[Joint.BREAST, Joint.CHEST]].mean(axis=0), self.placing().axes)

    def placing(self) -> Placing:
        waist, across, up, _ = self._tracer.points[:4]
        axes = np.array([across - waist, up - waist]) / _TRACER
        spot = waist - self.pose[Joint.WAIST, :2] @ axes
        fills = np.array([path.fill_rgbas[0] for path in self.body])
        own = self._own_fills - self._own_fills.mean(axis=0)
        gain = float((own * fills).sum() / (own * own).sum())
        return Placing(np.vstack([axes, spot]), gain, (fills - gain * self._own_fills).mean(axis=0))

    def take(self, pose: Array, outlines: Outlines, frame: int, placing: Placing) -> None:
        """Strike a pose, whose outline at height 1 is this frame of `outlines`."""
        heart = self.heart() if self.label else None
        self.pose = pose
        self.body.show(outlines, frame)
        self._own_fills: Array = np.array([path.fill_rgbas[0] for path in self.body])
        fills = (self._own_fills * placing.gain + placing.bias).clip(0, 1)
        for path, fill in zip(self.body, fills, strict=True):
            path.points, path.fill_rgbas = _placed(path.points, placing.axes), fill[None]
        corners = _TRACER * np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 0]])
        self._tracer.points = _placed(pose[Joint.WAIST] + corners, placing.axes)
        if heart is not None:
            self.badge.shift(self.heart() - heart)


def _placed(points: Array, axes: Array) -> Array:
    return np.asarray(points[..., :2] @ axes[:2] + axes[2])


def _by_spelling(item: Item) -> Vocabulary:
    """The same for every dancer. A vector's gestures reach their full size at 1."""
    if isinstance(item, Vector):
        return Vocabulary([Vector((1.0,) * (max(item.entries(), default=0) + 1))], {})
    return Vocabulary([], {})


def item_of(example: Example) -> Item:
    is_tree = isinstance(example, str) and looks_like_tree(example.strip())
    return as_item(example, "brackets" if is_tree else "chars")
