"""A figure as layers: the body with its rim of light and its mark, and the floor beneath it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from intellidance.motion.skeleton import Joint
from intellidance.stage.costumes import dress
from intellidance.stage.drawing.outlines import TRAIL, Drawing, Outlines
from intellidance.stage.drawing.paints import rgb
from intellidance.stage.footing import Footing
from intellidance.stage.lighting import Lighting
from intellidance.stage.moment import Moment, Stance
from intellidance.stage.painting import Coat, Layer, Stratum, coat
from intellidance.stage.paths import Places
from intellidance.stage.screen import badge_coats, panel_coats, text_coats
from intellidance.timeline.beats import Figure
from intellidance.timeline.blocking import placed_with_trail, seen_through, shots
from intellidance.timeline.camera import View
from intellidance.timeline.curves import value_at
from intellidance.timeline.frame import FPS, WIDTH
from intellidance.timeline.screen import CLASS_INKS, Badge, Panel, Text

_RIM = 0.0065  # body heights by which the silhouette is shifted towards the lamp
_HALO = 0.016  # of gold round a shared piece
_COUNTED = 12  # pixels; on a smaller mark a count would hide the body
_AHEAD = 0.45  # a body is painted as if so much nearer, or the ground would cover its toes
_UPRIGHT = np.array([1, -1, 1])  # bodies are outlined with y upwards


class FigureView:
    """One figure through some frames of a beat, whose geometry is worked out all at once."""

    def __init__(self, figure: Figure, views: Sequence[View], frames: range) -> None:
        self.id, self._figure, self._views, self._frames = figure.id, figure, views, frames
        now, earlier = placed_with_trail(figure, frames, TRAIL)
        self._earlier = now._replace(poses=earlier)
        self._blocking = blocking = seen_through(views, now)
        across, reach = blocking.screen[..., 0], 0.6 * blocking.size
        self._in_frame = (across.max(axis=1) > -reach) & (across.min(axis=1) < WIDTH + reach)
        breast, chest = blocking.screen[:, Joint.BREAST], blocking.screen[:, Joint.CHEST]
        ahead = breast - chest
        self._facing = ahead[:, 2] / np.linalg.norm(ahead, axis=1)
        self._chest = (chest + 0.6 * ahead)[:, :2]
        # A count stands off at right angles to the spine, so that it never covers the face.
        spine = (blocking.screen[:, Joint.HEAD] - chest)[:, :2] @ (1, 1j) - 0.03j * blocking.size
        self._aside = np.exp(1j * np.angle(1j * spine))
        nearness = [view.nearness(blocking.ground[span, None]) for view, span in shots(views)]
        self._nearness = np.concatenate(nearness).ravel().tolist()

    def is_present(self, index: int) -> bool:
        solid = value_at(self._figure.solid, self._frames[index] / FPS)
        return bool(self._blocking.present[index] and solid > 0)

    def stance(self, index: int) -> Stance:
        x, y, z = self._blocking.ground[index].tolist()
        return Stance((x, y, z), (self._chest.item(index, 0), self._chest.item(index, 1)))

    def layers(self, index: int, moment: Moment, light: Lighting) -> list[Layer]:
        if not self._in_frame[index]:
            return []
        figure = self._figure
        solid, lit, gold = map(moment.now, (figure.solid, figure.light, figure.gold))
        order, drawing = (Stratum.WORLD, self._nearness[index] + _AHEAD), self._drawing
        points = drawing.points[index].conj()
        silhouette = points[drawing.solid]
        layers = self._footing.layers(index, silhouette, moment, light, order)
        # A body's many paths would show their seams if they faded, so it turns to haze first.
        if solid < 0.5:
            tint = moment.now(figure.tint) * (rgb(dress(figure.costume).top) - light.haze)
            coats = [coat(silhouette, light.haze + tint, 2 * solid)]
        else:
            lit *= 2 * solid - 1
            rim = self._rim(silhouette, self._blocking.size.item(index), lit, gold, moment, light)
            body = Coat(points, *drawing.painted(index, light.haze, 1 - lit))
            coats = [*rim, body, *self._mark(index, lit, moment)]
        return [*layers, Layer(coats, None, order)]

    def _rim(
        self, outline: Places, size: float, lit: float, gold: float, moment: Moment, light: Lighting
    ) -> list[Coat]:
        glow, coats = moment.colour("glow"), []
        if gold:
            coats.append(coat(outline, glow, 0.3 * gold, _HALO * size))
        if (strength := min(2 * lit - 1, 0.8 + gold)) > 0:
            shift = complex(light.lamp, -0.55) * _RIM * (1 + 0.5 * gold) * size
            colour = light.key + gold * (glow - light.key)
            coats.append(coat(outline + shift, colour, strength))
        return coats

    def _mark(self, index: int, lit: float, moment: Moment) -> list[Coat]:
        """It turns with the chest, yet stays in sight from behind, since it carries meaning."""
        figure, (x, y) = self._figure, self._chest[index].tolist()
        if not (figure.label and (pinned := moment.now(figure.pinned))):
            return []
        radius = pinned * (6 + 0.024 * float(self._blocking.size[index]))
        badge = Badge(figure.label, (x, y), radius, opacity=min(1.0, 3 * lit))
        coats = badge_coats(badge, moment, 0.78 + 0.22 * abs(self._facing[index]))
        if (count := int(moment.now(figure.count))) > 1 and lit > 0.7 and radius > _COUNTED:
            ink, opacity = CLASS_INKS[figure.label], min(1.0, 5 * (lit - 0.7))
            text = Text(f"×{count}", (x, y), 28, True, ink=ink, opacity=opacity)
            aside, half = self._aside.item(index), (text.box.right - x) / 2
            dx, dy = (radius + 18 + half) * aside.real - half, (radius + 26) * aside.imag
            text = replace(text, at=(x + dx, y + dy))
            panel = Panel(text.box.grown(10, 6), 20, ink=ink, opacity=opacity)
            coats += panel_coats(panel, moment) + text_coats(text, moment)
        return coats

    # What follows is made when the figure is first seen.

    @cached_property
    def _drawing(self) -> Drawing:
        now, earlier = self._blocking, seen_through(self._views, self._earlier)
        outlines = Outlines(now.screen * _UPRIGHT, now.size, earlier.screen * _UPRIGHT)
        return outlines.dressed(dress(self._figure.costume))

    @cached_property
    def _footing(self) -> Footing:
        return Footing(self._figure, self._blocking, self._views)
