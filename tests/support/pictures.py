"""Pictures made by hand, and the pixels of any picture."""

from io import BytesIO

import numpy as np
import PIL.Image
from msgspec.structs import replace

from intellidance.motion.cues import MACHINE, Dance, Gesture, Step
from intellidance.render.frames import still
from intellidance.timeline.beats import Beat, Figure, Light, Picture, Timeline
from intellidance.timeline.camera import Camera
from intellidance.timeline.frame import Box
from intellidance.timeline.screen import Badge, Image, Panel, Pin, Specks, Stroke, Text
from intellidance.timeline.world import Contour, Field, Grid, Lines, Ring, Scatter, Terrain, Thread


def pixels(picture, frame=0, theme="dark", size=(960, 540)):
    return np.asarray(still(picture, frame, theme, size)).astype(int)


def colour(code):
    return np.array(list(bytes.fromhex(code[1:])))


def coloured(image, code, within=24):
    return np.abs(image - colour(code)).max(axis=-1) <= within


def standing(x, z=0, id=0, **fields):
    cues = (Gesture(9, (x, z), manner=id),)
    return replace(Figure(id=id, costume=id, cues=cues, lead=1.0), **fields)


def _dancing(x, id, step, **fields):
    return standing(x, id=id, cues=(Dance(9, (x, 0), (Step(step),)),), **fields)


def _logo():
    PIL.Image.radial_gradient("L").resize((32, 32)).convert("RGBA").save(png := BytesIO(), "PNG")
    return png.getvalue()


_EXTENT = -3.0, 3.0, 1.8, -1.8
_X, _Z = np.meshgrid(np.linspace(-3, 3, 25), np.linspace(1.8, -1.8, 15))
_HILL = Grid.of(1.6 * np.exp(-(_X**2 + _Z**2) / 2) - 0.6)
_INNER = tuple((x, 0.6, z) for x in (-0.6, 0.6) for z in (-0.4, 0.5))
_OUTER = tuple((x, -0.55, z) for x in (-2.6, -2, 2, 2.6) for z in (-1.2, 0, 1.2))
_RIM = ((-3.3, 0, 2.1), (-3.3, 0, -2.1), (3.3, 0, -2.1), (3.3, 0, 2.1), (-3.3, 0, 2.1))

# Between them they have every kind of node. No change to the script or the planner touches them.
PICTURES = {
    "duet": Picture(
        1,
        Camera(distance=4.6, pitch=4, down=560),
        Light((("ocean", 1.0),)),
        (
            _dancing(-1.1, 0, "arabesque", label=1, pinned=1.0, count=2.0, pool=1.0),
            _dancing(1.1, 2, "lunge", label=-1, pinned=1.0, gold=1.0),
            standing(
                0, -1.5, 5, costume=None, cues=(Gesture(9, (0, -1.5), "consider", None, MACHINE),)
            ),
        ),
        (Thread((0, 2), 9, ink="shared"),),
        (Text("+0.42", (-100, 0), 72, True, pin=Pin(y=1.2, figure=5), ink="positive"),),
    ),
    "card": Picture(
        1,
        light=Light((("violet", 0.5), ("dawn", 0.5))),
        screen=(
            Panel(Box(160, 120, 1760, 520), 40, ink="negative", border=8),
            Badge(1, (300, 320), 70),
            Badge(-1, (1620, 320), 70, hollow=True),
            Text("Jeté, not plié", (480, 320), 150),
            Text("sum_i alpha_i y_i K(x_i, x)", (160, 720), 130, formula=True, ink="shared"),
            Stroke(((160, 940), (1000, 940)), 24, ink="right"),
            Stroke(((1200, 960), (1300, 560), (1600, 1100), (1760, 620)), 14, True, style="dashed"),
            Specks(tuple((1100 + 60 * n, 600 + 25 * (n % 2), 16) for n in range(9)), ink="muted"),
            Image(_logo(), Box(1740, 820, 1880, 960)),
        ),
    ),
    "plane": Picture(
        1,
        Camera(y=0, pitch=42, distance=9.5, down=540),
        Light((("void", 1.0),)),
        (standing(1.6, 0.6, 3),),
        (
            Field(_EXTENT, (_HILL,)),
            Contour(_EXTENT, (_HILL,), width=10),
            Scatter(1, _INNER),
            Scatter(-1, _OUTER),
            Ring((-2, 0, 0), 0.6, 10, ink="negative"),
        ),
    ),
    "lift": Picture(
        1,
        Camera(y=0.4, yaw=-16, pitch=22, distance=10, down=520),
        Light((("void", 1.0),)),
        (standing(0, 0, 1, height=1.0), standing(2.4, 1.2, 4, height=-0.55, lift=1.0, label=-1)),
        (
            Terrain(_EXTENT, _HILL, 1.8, 1.0),
            Lines((_RIM,), 6, 0.13, style="glowing"),
            Scatter(-1, _OUTER, 1.0, grounded=True),
        ),
    ),
}


def timeline_of(*pictures):
    return Timeline(
        title="",
        positive="Spam",
        negative="Ham",
        acts={"crowd": ""},
        speakers={"machine": "Machine", "user": "User"},
        cast={},
        pair=None,
        beats=tuple(Beat(act="crowd", idea="", action="", picture=p, still=0) for p in pictures),
    )
