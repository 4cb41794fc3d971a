"""The floor as a plane of two features, with dancers on some of its examples."""

from collections.abc import Iterable
from math import dist

from intellidance.explain.guesses import Verdict
from intellidance.explain.run import Run
from intellidance.motion.cues import Spot
from intellidance.narration.script import Fact
from intellidance.plan.components.arranging import Table, column
from intellidance.plan.components.base import Component
from intellidance.plan.components.floor.chart import Chart
from intellidance.plan.components.floor.plane import Axes, Plane
from intellidance.plan.components.labels import Label, Pill
from intellidance.plan.components.threads import Thread
from intellidance.plan.routines import marks
from intellidance.plan.routines.tags import meaning_of
from intellidance.plan.routines.turn import Turn
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.events import Shown, Term
from intellidance.timeline.frame import SAFE
from intellidance.timeline.screen import CLASS_INKS, Pin

_ROOM, _BESIDE, _SOLO, _DANCERS = 0.75, 0.9, 1.2, 6
_SHIFTS = 0, 0.45, -0.45, 0.9, -0.9, 1.4, -1.4
_FACES = 0.8, 2.6  # from above, one who stands so far in front has their face at another's tag


class Floor:
    """Making one lays it out, under a camera that looks down on it."""

    def __init__(self, stage: Stage, run: Run) -> None:
        self.stage, self.run = stage, run
        true_angles = any(surface.weights for surface in run.trace.surfaces)
        self.chart = Chart(run, true_angles)
        x, y = (_axis(stage, run, of, key) for of, key in run.axes)
        self.facts: dict[str, Fact] = {"x": x, "y": y}
        self.plane = stage.show(Plane(self.chart), "world")
        self.axes = stage.show(Axes(self.chart, (x, y)), "world")
        self.dancers: dict[int, Performer] = {}
        self.look_down()

    def look_down(self, seconds: float = 2.5) -> None:
        self.stage.camera.frame(self.axes.reach, "high", seconds=seconds)

    @property
    def taken(self) -> list[Spot]:
        return [who.spot for who in self.stage.company.on_stage() if who.spot]

    def would_hide(self, corner: Component) -> bool:
        """Whether something in the top right corner would cover a dancer, or the machine by one."""
        view = self.stage.camera.view_of(self.axes.reach, "high")
        spots = [(x + _BESIDE, z) for x, z in map(self.chart.spots.__getitem__, self.dancers)]
        x, y = view.project(bodies(spots)).T
        return bool(((x > SAFE.right - corner.width) & (y < SAFE.top + corner.height)).any())

    def beside(self, example: int) -> Spot:
        """On the floor, on the side of its dancer that has more room."""
        x, z = self.chart.spots[example]
        others = [self.chart.spots[each] for each in self.dancers if each != example]

        def merit(spot: Spot) -> tuple[bool, float]:
            room = min([2, *(dist(spot, other) for other in others)])
            return self.chart.holds((x + 1.5 * (spot[0] - x), z)), room - 0.1 * abs(spot[0])

        return max(((round(x + side * _BESIDE, 3), z) for side in (-1, 1)), key=merit)

    def in_front(self, example: int) -> dict[int, float]:
        """The dancers whose faces are level with the tag at its feet, and how far aside each is."""
        x, z = self.chart.spots[example]
        spots = {each: self.chart.spots[each] for each in self.dancers}
        return {each: a - x for each, (a, b) in spots.items() if _FACES[0] < b - z < _FACES[1]}

    def tag_offset(self, example: int) -> float:
        """How far aside its tag must go, to cover no face."""
        (x, z), faces = self.chart.spots[example], self.in_front(example).values()
        clear = (dx for dx in _SHIFTS if all(abs(dx - face) > _ROOM for face in faces))
        return min(clear, key=lambda dx: not self.chart.holds((x + 1.5 * dx, z)), default=0)

    def give_way(self, star: Performer) -> None:
        """One has the light and the room. The machine steps to the floor's edge."""
        assert star.spot
        for example, dancer in list(self.dancers.items()):
            if dancer is not star and dist(star.spot, self.chart.spots[example]) < _SOLO:
                self.dancers.pop(example).vanish()
        left, right, front, _ = self.chart.extent
        edge = [(round(left + (right - left) * n / 8, 3), front - 0.3) for n in range(1, 8)]
        taken = [who.spot for who in self.dancers.values() if who.spot]

        def cost(spot: Spot) -> tuple[bool, float]:
            hides = any(abs(spot[0] - x) < _ROOM and spot[1] - z < 2 * _ROOM for x, z in taken)
            return hides, dist(spot, self.stage.machine.spot or spot)

        self.look_down()
        self.stage.machine.go(min(edge, key=cost), "turns")
        self.stage.machine.gesture("consider", star)
        for dancer in self.dancers.values():
            dancer.change(light=1 if dancer is star else DIM + 0.25, pool=dancer is star)
        star.adagio()
        self.stage.wait("moment" if self.stage.parts["lessons"] else 0)

    def say_if_sampled(self) -> None:
        shown, train = len(self.plane.examples), self.run.end.train
        if notes := ["sample"] * (shown < train) + ["spread"] * self.chart.is_spread:
            self.stage.kicker(f"plane.{'_'.join(notes)}", shown=shown, train=train)

    def bring(
        self, examples: Iterable[int], before: int | None = None, most: int = _DANCERS
    ) -> dict[int, Performer]:
        """They go to their own points. Earlier dancers stay, if they are few and not in the way."""
        spots: dict[int, tuple[float, float]] = {}
        for example in [*examples, *reversed(self.dancers)]:
            spot = self.chart.spots[example]
            if len(spots) < most and all(dist(spot, other) > _ROOM for other in spots.values()):
                spots[example] = spot
        dancers = marks.marked(self.stage, self.run, spots, before)
        self.stage.company.keep_only(*dancers, self.stage.machine)
        self.stage.company.form(dancers, spots.values())
        self.dancers = dict(reversed(list(zip(spots, dancers, strict=True))))
        return self.dancers


def _axis(stage: Stage, run: Run, of: str, key: str) -> str:
    meaning = of == "node" and meaning_of(stage, run.exhibit(run.trace.pool[0]), key.strip("“”"))
    return stage.text(f"dimensions.{'tag' if meaning else of}", key=key, meaning=meaning or "")


class FloorTurn(Turn):
    """A guess on the floor. The sum stands in the corner, each term over its example."""

    def __init__(self, floor: Floor, verdict: Verdict) -> None:
        super().__init__(stage := floor.stage, floor.run, verdict)
        deciders = [pull.pair.ids[0] for pull in verdict.pulls]
        for example, aside in floor.in_front(verdict.example).items():
            if abs(aside) < 2 * _ROOM:
                del floor.dancers[example]
        self._dancers = floor.bring([verdict.example, *deciders], verdict.step)
        for example, dancer in self._dancers.items():
            dancer.change(light=1 if example in (verdict.example, *deciders) else DIM + 0.15)
            dancer.adagio()
        self.newcomer.change(1, 1, pool=1)
        self.newcomer.dance()
        self._terms = [
            [
                Label(pull.pair.exhibits[0].point, "note", width=340),
                Label(pull.text, "strong", CLASS_INKS[pull.side], width=150),
            ]
            for pull in verdict.pulls
        ]
        rest = [self.rest.parts[::-1]] if self.rest else []
        terms = Table([*self._terms, *rest], ("right", "right"), "close", "none")
        sums = column(terms if verdict.pulls or rest else None, self.total, align="right")
        stage.place(sums, "corner" if floor.would_hide(sums) else "sum")
        floor.look_down()
        self._tag = Pill(verdict.exhibit.point, style="note")
        feet = Pin(floor.tag_offset(verdict.example), figure=self.newcomer.id)
        stage.place(column(Label("", "figure"), self._tag), feet)
        stage.machine.go(floor.beside(verdict.example))
        stage.machine.gesture("consider", self.newcomer)

    def guess_for_a_reason(self, line: str) -> bool:
        """On the floor, the places say it."""
        return False

    def weigh(self) -> None:
        stage = self.stage
        stage.wait_for(*self._dancers.values())
        self._tag.show()
        stage.event(Shown, self.verdict.example)
        self.total.show()
        for pull, term in zip(self.verdict.pulls, self._terms, strict=True):
            dancer = self._dancers.get(example := pull.pair.ids[0])
            if dancer and dancer is not self.newcomer:
                stage.show(
                    Thread(dancer.id, self.newcomer.id, CLASS_INKS[pull.side], pull.strength),
                    "world",
                )
            for part in term:
                part.show()
            stage.event(Shown, example)
            stage.event(Term, example, pull.text)
            stage.wait("glance")
        self.add_the_rest()

    def pin(self, parting: bool) -> None:
        """The machine never goes back to its place: `give_way` sends it to the floor's edge."""
        super().pin(parting=False)
        self._tag.hide()
