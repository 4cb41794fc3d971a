"""A cloud of possible fragments dwarfs the few dancers that the machine remembers."""

from math import floor

import numpy as np

from intellidance import typeset
from intellidance.plan import boxes
from intellidance.plan.numbers import raised
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.naming import column_name, part_name
from intellidance.plan.props import WIDTH, Patch, Text
from intellidance.plan.show import Show
from intellidance.plan.view import View
from perceptron_core.trace.events import Features

VIEW = View(scale=210, floor=902, distance=8, wall=700)
_NEAR = View(scale=250, floor=840, distance=8)
_SPECKS, _VEILS, _NAMES = 1500, 6, 14
_CENTRE = WIDTH / 2, 400


def memory(show: Show) -> None:
    story, cast, end = show.story, show.casting.train, show.story.end
    features = next(iter(story.trace.all(Features)), None)
    marked = [example for example in cast if story.marks(example)]
    unmarked = [example for example in cast if not story.marks(example)]

    # The marked come forward with the machine; the unmarked fade.
    show.begin("memory", _NEAR)
    show.kicker()
    show.idea("memory.dancers_idea")
    show.wear_marks()
    front = [show.dancers[example] for example in marked]
    front.insert(len(front) // 2, show.machine)
    back = [show.dancers[example] for example in unmarked]
    for line, z, spacing in (
        (front, 0.0, 1330 // max(len(front) - 1, 7)),
        (back, -2.5, 1250 // max(len(back), 5)),
    ):
        for index, who in enumerate(line):
            show.go(who, VIEW.spot(WIDTH / 2 + spacing * (index - (len(line) - 1) / 2), z), 0.5)
    show.say("memory.ask")
    at = show.say("memory.dancers" if end.marked else "memory.nobody", marked=end.marked)
    for who in back:
        show.turn(who, at + 1, 2, light=0.12)
    show.cut("memory.fading", at + 3, None, marked=end.marked)

    # The cloud.
    show.frame(VIEW, 3)
    show.idea("memory.cloud_idea")
    count = _count(show, features)
    _cloud(show, count, features.count if features else None)
    for example in marked:
        show.dance(show.dancers[example], 0, show.dancers[example].onward())
    show.gesture(show.machine, "present", 0.5, 1.5)
    few = features and features.count is not None and features.count <= max(end.marked, 100)
    show.say("memory.few" if few else "memory.cloud" if features else "memory.unknown", count=count)
    show.cut("memory.clouding", 6, None, count=count)

    # Hence a model that is hard to read.
    show.idea("memory.opaque_idea")
    show.gesture(show.machine, "consider")
    show.say("memory.which")
    show.say("memory.readable" if few else "memory.opaque")
    show.cut("memory.pondering", 4)


def _count(show: Show, features: Features | None) -> str:
    if not features or features.log10 is None:
        return show.script.text("memory.infinite" if features else "memory.uncounted")
    if features.count is None or features.count > 10**9:  # too long to say
        return show.script.text("memory.at_least", count="10" + raised(floor(features.log10)))
    exact = features.bound == "exactly"
    return show.script.text("memory.exactly" if exact else "memory.at_least", count=features.count)


def _cloud(show: Show, count: str, number: int | None) -> None:
    """A speck for each feature while they fit, with a few of them named, around their count."""
    x, y = _CENTRE
    texts = [
        fitted(Text(count, (x, y - 20), 76, bold=True, ink="shared"), 1000),
        fitted(Text(show.script.text("memory.fragments"), (x, y + 50), 34), 1000),
    ]
    random = np.random.default_rng(0)
    for name in _names(show):
        for across, down in random.uniform((-690, -185), (690, 175), (12, 2)).round():
            text = Text(name, (x + float(across), y + float(down)), 28, ink="muted")
            if len(texts) < _NAMES and not any(_room(text).meets(_room(t)) for t in texts):
                texts.append(text)
                break
    for index, text in enumerate(texts):
        show.put("cloud", text, 1.5 + 0.15 * index)
    radii, angles = random.uniform(0.02, 1, 3 * _SPECKS) ** 0.6, random.uniform(0, 7, 3 * _SPECKS)
    places = (radii * [880 * np.cos(angles), 225 * np.sin(angles)]).T.round() + _CENTRE
    rooms = np.array([_room(text) for text in texts])
    covered = ((places[:, None] > rooms[:, :2]) & (places[:, None] < rooms[:, 2:])).all(axis=2)
    specks = places[~covered.any(axis=1)][: min(number or _SPECKS, _SPECKS)].tolist()
    for veil in range(_VEILS):
        r = 2 + veil % 3 if len(specks) > 100 else 8
        sparks = tuple(
            ((x + r, y), (x, y + r), (x - r, y), (x, y - r)) for x, y in specks[veil::_VEILS]
        )
        patch = Patch(sparks, ink="shared", opacity=0.75 - 0.1 * veil, layer="floor")
        show.put("cloud", patch, 0.25 * veil)


def _room(text: Text) -> boxes.Box:
    left, top, right, bottom = boxes.box(text)
    return boxes.Box(left - 14, top - 10, right + 14, bottom + 10)


def _names(show: Show) -> list[str]:
    names = []
    for pair in show.casting.pairs[:8]:
        explanation = show.story.trace.explain(*pair)
        columns = [column_name(show.story, column) for column in explanation.table]
        names += columns[::-1] or [part_name(show.story, part) for part in explanation.parts]
    return [name for name in dict.fromkeys(names) if typeset.width(name, 28) < 340][: 2 * _NAMES]
