"""Everyone in the film, and how they get about the stage."""

from collections.abc import Iterable

from intellidance.motion.cues import GestureName, Spot
from intellidance.motion.vocabulary import Vocabulary
from intellidance.plan.casting import Casting
from intellidance.plan.dial import Dial
from intellidance.plan.excerpts import excerpt
from intellidance.plan.performer import Performer, travel
from intellidance.plan.props import WIDTH
from intellidance.plan.story import Story
from intellidance.plan.view import View

_CLEAR = 0.65  # body heights beyond the frame's edge, where a runner is out of sight


class Company:
    """Times are the film's. Costumes follow the order of appearance, never the label."""

    def __init__(self, story: Story, casting: Casting, vocabulary: Vocabulary) -> None:
        a, b = casting.pairs[0]
        everyone = dict.fromkeys((*casting.train, *casting.test))
        self.excerpts = {e: excerpt(story, vocabulary, e, b if e == a else a) for e in everyone}
        self.dancers = {
            e: Performer(costume, story.label(e), self.excerpts[e].steps)
            for costume, e in enumerate(everyone)
        }
        self.machine = Performer(None)
        self.everyone = [*self.dancers.values(), self.machine]
        self.views = (View(), View())  # the camera's last move: the wings lie outside both

    def go(self, who: Performer, to: Spot, time: float, then: GestureName) -> float:
        """Walk or run to a spot, from the nearer wing if off stage. Returns the arrival."""
        if who.spot != to:
            time = who.order(travel(who.spot or self._wing(to), to, who.manner), time)
        return who.gesture(then, time)

    def leave(self, who: Performer, time: float) -> None:
        if who.spot:
            who.order(None, who.order(travel(who.spot, self._wing(who.spot), who.manner), time))

    def double(self, dancer: Performer) -> Performer:
        """A second body for a dancer, just behind them and as yet unseen."""
        assert dancer.spot
        double = Performer(dancer.costume, dancer.mark)
        double.spot = dancer.spot[0], dancer.spot[1] - 0.01
        for name, value in {"solid": 0, "light": 0, "pinned": dancer.dials["pinned"].last}.items():
            double.dials[name] = Dial(value)
        self.everyone.append(double)
        return double

    def on_stage(self) -> Iterable[Performer]:
        return (who for who in self.everyone if who.spot)

    def _wing(self, near: Spot) -> Spot:
        x, z = near
        if x < self.views[-1].x:
            return round(min(view.spot(0, z)[0] for view in self.views) - _CLEAR, 3), z
        return round(max(view.spot(WIDTH, z)[0] for view in self.views) + _CLEAR, 3), z
