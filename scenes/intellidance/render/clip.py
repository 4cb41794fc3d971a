"""The unit of work: a second or two of one beat, drawn and encoded as a silent MP4."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from io import BytesIO
from itertools import islice, pairwise
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from intellidance.render.quality import COLOURS, Quality
from intellidance.timeline.beats import Picture, Timeline
from intellidance.timeline.frame import FPS

# An edit mostly changes the end of one beat and the first moments of the next. Shorter clips
# would spare more drawing, but each opens with a key frame, which makes the film larger.
_FIRST, _LATER = FPS, 2 * FPS  # frames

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


def cut(timeline: Timeline, theme: str, quality: Quality) -> list[Clip]:
    """Each beat is cut from its start, so the cuts stay where they are if its length changes."""
    return [
        Clip(picture, start, stop, theme, quality)
        for picture in (beat.picture for beat in timeline.beats)
        for start, stop in pairwise([0, *range(_FIRST, picture.frames, _LATER), picture.frames])
    ]


def make(batch: Sequence[Clip]) -> list[bytes]:
    """Clips that follow each other in one beat, which are quicker to draw together than apart."""
    from intellidance.render.frames import draw

    whole = batch[0]._replace(stop=batch[-1].stop)
    size = whole.quality.width, whole.quality.height
    frames = (canvas.yuv() for canvas in draw(whole.picture, whole.frames, whole.theme, size))
    return [encode(islice(frames, len(clip.frames)), clip.quality) for clip in batch]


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
