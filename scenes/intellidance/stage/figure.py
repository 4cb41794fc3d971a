"""A figure as mobjects: the body with its rim of light and its mark, and the floor beneath it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from intellidance.motion.skeleton import Joint
from intellidance.stage import paths
from intellidance.stage.body import EARLIER, Body, Outlines, outline
from intellidance.stage.costumes import dress
from intellidance.stage.footing import Footing
from intellidance.stage.lighting import Lighting
from intellidance.stage.moment import Moment, Stance
from intellidance.stage.painting import Coat, Layer, Sheet, Stratum, rgba
from intellidance.stage.paths import Points
from intellidance.stage.screen import badge_coats, panel_coats, text_coats
from intellidance.timeline.beats import Figure
from intellidance.timeline.blocking import Blocking, block
from intellidance.timeline.camera import Floats, View
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import WIDTH
from intellidance.timeline.screen import CLASS_INKS, Badge, Panel, Text

_RIM = 0.0065  # body heights by which the silhouette is shifted towards the lamp
_HALO = 0.016  # of gold round a shared piece
_COUNTED = 12  # pixels; on a smaller mark a count would hide the body
_AHEAD = 0.45  # a body is painted as if so much nearer, or the ground would cover its toes


class FigureView:
    """One figure through some frames of a beat, whose geometry is worked out all at once.

    Mobjects are slow to make, so each is made when it is first seen.
    """

    def __init__(self, figure: Figure, views: Sequence[View], times: Floats) -> None:
        self.id, self._figure, self._views, self._times = figure.id, figure, views, times
        self._blocking = blocking = block(figure, views, times)
        across, reach = blocking.screen[..., 0], 0.6 * blocking.size
        self._in_frame = (across.max(axis=1) > -reach) & (across.min(axis=1) < WIDTH + reach)
        breast, chest = blocking.screen[:, Joint.BREAST], blocking.screen[:, Joint.CHEST]
        ahead = breast - chest
        self._facing = ahead[:, 2] / np.linalg.norm(ahead, axis=1)
        self._chest = (chest + 0.6 * ahead)[:, :2]
        self._footing = Footing(figure, blocking)
        self._behind, self._before = Sheet(), Sheet()

    def is_present(self, index: int) -> bool:
        solid = value_at(self._figure.solid, self._times[index])
        return bool(self._blocking.present[index] and solid > 0)

    def stance(self, index: int) -> Stance:
        x, y, z = self._blocking.ground[index].tolist()
        return Stance((x, y, z), (self._chest.item(index, 0), self._chest.item(index, 1)))

    def layers(self, index: int, moment: Moment, light: Lighting) -> list[Layer]:
        if not self._in_frame[index]:
            return []
        figure, time = self._figure, float(self._times[index])
        solid, lit, gold = (value_at(c, time) for c in (figure.solid, figure.light, figure.gold))
        order = Stratum.WORLD, float(moment.view.nearness(self._blocking.ground[index])) + _AHEAD
        silhouette = self._silhouette(index)
        layers = self._footing.layers(index, time, silhouette, moment, light, order)
        # A body's many paths would show their seams if they faded, so it sinks into the haze first.
        if solid < 0.5:
            ghost = Coat(silhouette, rgba(light.haze, 2 * solid))
            return [*layers, Layer(self._behind.show([ghost]), None, order)]
        lit *= 2 * solid - 1
        self._body.show(self._outlines, index, tint=light.haze, amount=1 - lit)
        rim = self._rim(silhouette, float(self._blocking.size[index]), lit, gold, moment, light)
        mark = self._mark(index, time, lit, moment)
        drawn = self._behind.show(rim), self._body, self._before.show(mark)
        return [*layers, *(Layer(group, None, order) for group in drawn if group.submobjects)]

    def _silhouette(self, index: int) -> Points:
        drawing = self._outlines.dressed(dress(self._figure.costume))
        flat = drawing.points[index, drawing.solid]
        return np.stack([flat.real, flat.imag, np.zeros(len(flat))], axis=1)

    def _rim(
        self, outline: Points, size: float, lit: float, gold: float, moment: Moment, light: Lighting
    ) -> list[Coat]:
        glow, coats = moment.colour("glow"), []
        if gold:
            coats.append(Coat(outline, rgba(glow, 0.3 * gold), _HALO * size))
        if (strength := min(2 * lit - 1, 0.8 + gold)) > 0:
            shift = np.array([light.lamp, 0.55, 0]) * _RIM * (1 + 0.5 * gold) * size / paths.UNIT
            colour = light.key + gold * (glow - light.key)
            coats.append(Coat(outline + shift, rgba(colour, strength)))
        return coats

    def _mark(self, index: int, time: float, lit: float, moment: Moment) -> list[Coat]:
        """It turns with the chest, yet stays in sight from behind, since it carries meaning."""
        figure, (x, y) = self._figure, self._chest[index].tolist()
        if not (figure.label and (pinned := value_at(figure.pinned, time))):
            return []
        radius = pinned * (6 + 0.024 * float(self._blocking.size[index]))
        badge = Badge(figure.label, (x, y), radius, opacity=min(1.0, 3 * lit))
        coats = badge_coats(badge, moment, 0.78 + 0.22 * abs(self._facing[index]))
        if (count := int(value_at(figure.count, time))) > 1 and lit > 0.7 and radius > _COUNTED:
            ink, opacity = CLASS_INKS[figure.label], min(1.0, 5 * (lit - 0.7))
            text = Text(f"×{count}", (x + radius + 18, y), 28, True, ink=ink, opacity=opacity)
            panel = Panel(text.box.grown(10, 6), 20, ink=ink, opacity=opacity)
            coats += panel_coats(panel, moment) + text_coats(text, moment)
        return coats

    @cached_property
    def _outlines(self) -> Outlines:
        earlier = block(self._figure, self._views, self._times, EARLIER)
        return outline(
            _in_manim(self._blocking), self._blocking.size / paths.UNIT, _in_manim(earlier)
        )

    @cached_property
    def _body(self) -> Body:
        return Body(self._figure.costume)


def _in_manim(blocking: Blocking) -> Floats:
    joints = paths.to_manim(blocking.screen)
    joints[..., 2] = blocking.screen[..., 2] / paths.UNIT
    return joints
