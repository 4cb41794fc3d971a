"""Pose sheets: frames of a movement side by side, for judging it at a glance."""

from collections.abc import Sequence

import numpy as np
from manim import LEFT, RIGHT, Camera
from PIL import Image

from intellidance import typeset
from intellidance.motion.skeleton import Poses
from intellidance.stage.body import Body
from intellidance.stage.drawing.outlines import Outlines
from intellidance.stage.drawing.paints import rgb
from intellidance.stage.labels import label
from intellidance.theme import load_theme

_CELL, _MARGIN, _HEADROOM, _TEXT = 0.95, 0.22, 1.55, 0.09  # in body heights


def strip(
    poses: Poses,
    height: int = 220,
    costumes: Sequence[int | None] = (0,),
    theme: str = "dark",
    *,
    labels: Sequence[str] = (),
    title: str = "",
    earlier: Poses | None = None,
) -> Image.Image:
    """Each pose in its own cell, from left to right. `height` is the body's, in pixels.

    Skirts and hair follow through if given the `earlier` poses, as in `Outlines`.
    """
    colours, floor = load_theme(theme), 0.19 if labels else 0.05
    wide, tall = _CELL * len(poses) + 2 * _MARGIN, _HEADROOM + floor
    camera = Camera(
        pixel_width=round(wide * height),
        pixel_height=round(tall * height),
        frame_width=wide,
        frame_height=tall,
        frame_center=np.array([wide / 2, tall / 2 - floor, 0]),
        background_color=colours.wall[3],
    )
    camera.pixel_array[-round(floor * height) :, :, :3] = 255 * rgb(colours.floor[-1])
    places = _MARGIN + _CELL * (np.arange(len(poses)) + 0.5)
    across = poses[..., 0]
    shift = (places - (across.min(axis=1) + across.max(axis=1)) / 2)[:, None, None] * RIGHT
    before = poses if earlier is None else earlier
    outlines = Outlines(poses + shift, np.ones(len(poses)), before + shift)
    bodies = list(map(Body, costumes))
    for frame in range(len(poses)):
        bodies[frame % len(bodies)].show(outlines, frame)
        camera.capture_mobject(bodies[frame % len(bodies)])
    for x, text in zip(places, labels, strict=False):
        caption = label(typeset.fit(text, _TEXT, 0.95 * _CELL), _TEXT, colours.inks["muted"])
        camera.capture_mobject(caption.shift((x, -0.13, 0)))
    if title:
        heading = label(typeset.fit(title, 0.12, wide - 0.5), 0.12, colours.inks["text"], True)
        camera.capture_mobject(heading.align_to((0.1, 0, 0), LEFT).shift((0, _HEADROOM - 0.15, 0)))
    return camera.get_image().convert("RGB")


def stack(strips: Sequence[Image.Image], columns: int = 1) -> Image.Image:
    """The strips one below another, filling each column in turn."""
    wide, tall = max(row.width for row in strips), max(row.height for row in strips)
    rows = -(-len(strips) // columns)
    page = Image.new("RGB", (columns * wide, rows * tall), strips[0].getpixel((0, 0)))
    for place, row in enumerate(strips):
        page.paste(row, (place // rows * wide, place % rows * tall))
    return page
