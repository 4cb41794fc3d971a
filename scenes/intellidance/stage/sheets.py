"""Pose sheets: frames of a movement side by side, for judging it at a glance."""

from collections.abc import Sequence

import numpy as np
from manim import Camera
from PIL import Image

from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.body import Body, outline
from intellidance.theme import load_theme


def strip(
    poses: Poses, height: int = 220, costumes: Sequence[int | None] = (0,), theme: str = "dark"
) -> Image.Image:
    """Each pose in its own cell, left to right. `height` is the body's, in pixels."""
    cell, tall = 0.95, 1.5
    wide = cell * len(poses) + 0.3
    camera = Camera(
        pixel_width=round(wide * height),
        pixel_height=round(tall * height),
        frame_width=wide,
        frame_height=tall,
        background_color=load_theme(theme).wall[3],
    )
    view = poses.copy()
    view[..., 0] += (cell * (np.arange(len(poses)) - (len(poses) - 1) / 2))[:, None]
    view[..., 0] -= poses[:, Joint.PELVIS, :1]
    view[..., 1] -= tall / 2 - 0.05
    camera.pixel_array[-round(0.05 * height) :, :, :3] //= 2
    outlines = outline(view, np.ones(len(view)))
    for frame in range(len(view)):
        body = Body(costumes[frame % len(costumes)])
        body.show(outlines, frame)
        camera.capture_mobject(body)
    return camera.get_image().convert("RGB")


def stack(strips: Sequence[Image.Image]) -> Image.Image:
    """The strips one below another."""
    size = max(row.width for row in strips), sum(row.height for row in strips)
    page, top = Image.new("RGB", size, strips[0].getpixel((0, 0))), 0
    for row in strips:
        page.paste(row, (0, top))
        top += row.height
    return page
