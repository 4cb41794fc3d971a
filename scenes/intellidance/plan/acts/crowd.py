"""Everyone dances at once, and no pattern shows."""

from collections import Counter

from intellidance.plan import boxes
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.ribbon import ribbon
from intellidance.plan.props import WIDTH, Stroke, Text
from intellidance.plan.show import DIM, Show
from intellidance.plan.view import View
from perceptron_core.trees import Tree

VIEW = View(scale=315, floor=850, distance=7, eye=2.1, wall=580)
_A_PHRASE = 4  # steps; the one who is singled out should have so many
_PLACES = (
    (700, 0.55), (1460, 0.45), (1240, -1.1), (300, 0.35), (500, -1.0), (1620, -1.2),
    (830, -2.3), (1420, -2.6), (250, -2.2), (1560, -3.3), (620, -3.1), (1000, -3.3),
)  # fmt: skip


def crowd(show: Show) -> None:
    show.begin("crowd", VIEW)
    cast = sorted(show.casting.train, key=lambda e: len(show.dancers[e].phrase) < _A_PHRASE)
    dancers = [show.dancers[example] for example in cast]

    # The title, over a stage that fills from both wings.
    title = Text(show.title, (WIDTH / 2, 215), 92, bold=True)
    show.put("title", fitted(title, 1700), -1)  # there from the first frame, which players show
    subtitle = Text(show.script.text("film.subtitle"), (WIDTH / 2, 305), 38, ink="muted")
    show.put("title", fitted(subtitle, 1700), 0.6)
    for index, (who, (x, z)) in enumerate(zip(dancers, _PLACES, strict=False)):
        show.dance(who, show.go(who, VIEW.spot(x, z), 0.5 * (index % 3)))
    show.say("crowd.welcome", 1.5)
    show.cut("crowd.entering", 6, None, dancers=len(cast))

    if not show.programme["crowd.machine"]:
        return

    # The machine wanders in and considers them.
    show.strike("title")
    show.kicker()
    show.idea("crowd.hidden")
    show.go(show.machine, VIEW.spot(1080, 0.6), then="consider")
    show.say("crowd.puzzled", 0.5)
    show.cut("crowd.wandering", 4)
    if show.programme["crowd.unison"]:
        _unison(show)
    if show.programme["crowd.point"]:
        _one_dancer(show, cast[0])


def _unison(show: Show) -> None:
    """Those who have the step that is nearest to splitting the crowd in half dance it as one."""
    dancers = [show.dancers[example] for example in show.casting.train]
    owners = Counter(step for who in dancers for step in dict.fromkeys(who.phrase))
    shared = [step for step, count in owners.items() if count > 1]
    if not shared:
        return
    step = min(shared, key=lambda step: abs(owners[step] - len(dancers) / 2))
    show.idea("crowd.together")
    for who in dancers:
        if step in who.phrase:
            show.dance(who, 0, (step,))
            show.turn(who, 0.5, gold=1)
            show.turn(who, 4.5, gold=0)
            show.dance(who, 5)
        else:
            show.turn(who, 0.5, light=DIM)
            show.turn(who, 4.5, light=1)
    show.sound("shared", 0.6)
    show.say("crowd.unison", 0.6)
    show.cut("crowd.in_unison", 6, 3, dancers=owners[step])


def _one_dancer(show: Show, example: int) -> None:
    who = show.dancers[example]
    show.idea("crowd.point")
    for other in show.casting.train:
        if other != example:
            show.turn(show.dancers[other], light=0.3)
            show.gesture(show.dancers[other], "wait", toward=who)
    show.turn(who, pool=1, light=1)
    show.gesture(show.machine, "point", 0.5, 1.5, toward=who)
    show.dance(who)
    show.say(f"crowd.{show.story.start.kind}")
    if show.story.standardised:
        note = Text(show.script.text("crowd.standardised"), (WIDTH / 2, 265), 30, ink="muted")
        show.put("ribbon", fitted(note, 1600), 1)
    end = show.length(6)
    show.gesture(who, "wait", end)
    words = ribbon(show, example, WIDTH / 2, y=335, size=32)
    if isinstance(tree := show.story.items[example], Tree):
        _branches(
            show, tree, dict(zip(show.company.excerpts[example].positions, words, strict=False))
        )
    show.cut("crowd.singled_out", end, end / 2, name=show.name(example))


def _branches(show: Show, tree: Tree, words: dict[int, Text]) -> None:
    """The tree over its words, folded to the first node that really branches, and its children."""
    limbs: dict[int, list[int]] = {}
    root, leaves = 0, list(words)
    while leaves and root not in leaves:
        limbs = {}
        for leaf in leaves:
            limbs.setdefault(max(n for n in tree.children[root] if n <= leaf), []).append(leaf)
        largest = max(limbs, key=lambda limb: len(limbs[limb]))
        if len(limbs) > 1 and len(limbs[largest]) <= 0.75 * len(leaves):
            break
        root, leaves = largest, limbs[largest]
    else:
        return
    top = sum(words[leaf].at[0] for leaf in leaves) / len(leaves)
    show.put("ribbon", fitted(Text(tree.labels[root], (top, 195), 30, bold=True), 400), 1)
    for limb, below in limbs.items():
        spans = [boxes.box(words[leaf]) for leaf in below]
        left, right = min(span.left for span in spans), max(span.right for span in spans)
        middle = (left + right) / 2
        name = fitted(Text(tree.labels[limb], (middle, 268), 30, bold=True), right - left + 20)
        bracket = (left, 308), (left, 296), (right, 296), (right, 308)
        show.put("ribbon", name, 0.7)
        for points in (bracket, ((top, 218), (middle, 246))):
            show.put("ribbon", Stroke(points, 2.5, ink="muted"), 0.7)
