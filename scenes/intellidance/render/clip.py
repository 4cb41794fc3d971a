"""The unit of work: some frames of one beat, drawn and encoded as a silent MP4."""

from collections.abc import Iterable
from fractions import Fraction
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from intellidance.render.fingerprint import fingerprint, fonts
from intellidance.render.quality import COLOURS, Quality
from intellidance.storage.store import digest
from intellidance.timeline.beats import Picture, Timeline
from intellidance.timeline.frame import FPS

LONGEST = 10 * FPS  # frames; this bounds a worker's memory, and the wait for the last clip

# One thread and the same headers every time: equal frames give equal bytes, and clips join.
_JOINABLE = {
    "threads": "1",
    "x264-params": "stitchable=1:keyint=300:cpu-independent=1",
    **COLOURS,
}


class Clip(NamedTuple):
    picture: Picture
    start: int
    stop: int
    theme: str
    quality: Quality

    @property
    def frames(self) -> range:
        return range(self.start, self.stop, self.quality.step)

    def key(self) -> str:
        return digest("clip", self, fingerprint(), fonts(self.picture))


def cut(timeline: Timeline, theme: str, quality: Quality) -> list[Clip]:
    """A clip for each beat, or several for a long one."""
    clips = []
    for beat in timeline.beats:
        frames = range(0, beat.picture.frames, quality.step)
        pieces = -(-beat.picture.frames // LONGEST)
        starts = [frames[len(frames) * piece // pieces] for piece in range(pieces)]
        for start, stop in pairwise([*starts, beat.picture.frames]):
            clips.append(Clip(beat.picture, start, stop, theme, quality))
    return clips


def make(clip: Clip) -> bytes:
    from intellidance.render.frames import draw

    size = clip.quality.width, clip.quality.height
    canvases = draw(clip.picture, clip.frames, clip.theme, size)
    return encode((canvas.yuv() for canvas in canvases), clip.quality)


def encode(frames: Iterable[NDArray[np.uint8]], quality: Quality) -> bytes:
    """Frames in NV12 as H.264 in an MP4."""
    file = BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream(
            "libx264",
            rate=Fraction(FPS, quality.step),
            options=_JOINABLE | quality.x264,
            width=quality.width,
            height=quality.height,
            pix_fmt="nv12",
        )
        for number, planes in enumerate(frames):
            frame = av.VideoFrame.from_numpy_buffer(planes, format="nv12")
            frame.pts = number
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()
