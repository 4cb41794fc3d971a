"""The voted and averaged perceptrons: every hypothesis counts for as long as it lived."""

from itertools import accumulate

from intellidance.plan.pieces.bench import Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.props import WIDTH, Patch, Stroke, Text
from intellidance.plan.show import Show
from perceptron_core.trace.events import Hypothesis

_LEFT, _WIDE, _Y = 260, 1400, 320


def votes(show: Show) -> None:
    story, learner = show.story, show.story.start.learner
    lives = [hypothesis.lived for hypothesis in story.trace.all(Hypothesis) if hypothesis.lived]
    steps, longest = sum(lives), max(lives)
    show.strike("chart", "formula")
    show.kicker()
    show.idea(f"learning.{learner}_idea")
    show.wear_marks()
    Bench(show).fill()
    show.gesture(show.machine, "present", 0, 1.5)

    # Training as a strip of time, cut at each mistake.
    edges = [_LEFT + _WIDE * so_far / steps for so_far in accumulate(lives, initial=0)]
    show.put("chart", Stroke(((_LEFT, _Y), (_LEFT + _WIDE, _Y)), 4, ink="faint"), 1)
    for index, lived in enumerate(lives):
        left, right = edges[index] + 1.5, edges[index + 1] - 1.5
        if right - left >= 3:
            block = (left, _Y - 26), (right, _Y - 26), (right, _Y + 26), (left, _Y + 26)
            ink = "shared" if index == lives.index(longest) else "muted"
            show.put("chart", Patch((block,), ink=ink), 1 + 2 * (left - _LEFT) / _WIDE)
            if right - left > 24 * len(f"{lived:,}"):
                count = Text(f"{lived:,}", ((left + right) / 2, _Y + 54), 30, ink=ink)
                show.put("chart", count, 3)
    facts = {"hypotheses": len(lives), "steps": steps, "longest": longest}
    caption = Text(
        show.script.text("learning.lives", **facts), (WIDTH / 2, _Y - 70), 32, ink="muted"
    )
    show.put("chart", fitted(caption, _WIDE), 1)
    show.say("learning.hypotheses", 0.5, **facts)
    show.say(f"learning.{learner}", **facts)
    show.cut("learning.voting", 6, None, **facts)
