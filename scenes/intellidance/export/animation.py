"""A stretch of a finished film as a GIF or WebP that loops, or one frame as a PNG."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, cast

import av
from av.video.reformatter import Interpolation
from PIL.PngImagePlugin import PngInfo

from intellidance.export.excerpt import frames, sized
from intellidance.timeline.frame import FPS

_STEP = 2  # every second frame, as in a draft
_TICK = Fraction(_STEP, FPS)
_SCALING = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_SWATCHES = 40  # frames from which a GIF's colours are chosen


def png(film: Path, frame: int, width: int | None, comment: str) -> bytes:
    (picture,) = _rgb(frames(film, frame, frame + 1), width)
    file, info = BytesIO(), PngInfo()
    info.add_text("Comment", comment)
    picture.to_image().save(file, "png", pnginfo=info)  # type: ignore[no-untyped-call]
    return file.getvalue()


def webp(film: Path, start: int, stop: int, width: int, comment: str) -> bytes:
    pictures = _rgb(frames(film, start, stop, _STEP), width)
    data = _looping(pictures, "webp", "libwebp_anim", {"quality": "85", "compression_level": "2"})
    # The comment goes in a custom chunk, which viewers skip.
    note = comment.encode() + b" " * (len(comment) % 2)
    chunks = data[8:] + b"NOTE" + len(note).to_bytes(4, "little") + note
    return b"RIFF" + len(chunks).to_bytes(4, "little") + chunks


def gif(film: Path, start: int, stop: int, width: int, comment: str) -> bytes:
    """With one palette and an ordered dither, still parts of the picture are stored only once."""
    swatches = frames(film, start, stop, max((stop - start) // _SWATCHES, 1), exact=False)
    (palette,) = _filtered(_rgb(swatches, width), "palettegen", "")
    pictures = _rgb(frames(film, start, stop, _STEP), width)
    dither = "dither=bayer:bayer_scale=3:diff_mode=rectangle"
    data = _looping(_filtered(pictures, "paletteuse", dither, palette), "gif", "gif", {})
    # The comment goes in a comment extension, just before the file's last byte.
    return data[:-1] + b"!\xfe" + bytes([len(comment)]) + comment.encode() + b"\0;"


def _rgb(pictures: Iterable[av.VideoFrame], width: int | None) -> Iterator[av.VideoFrame]:
    for number, picture in enumerate(pictures):
        size = sized(picture.width, picture.height, width)
        frame = picture.reformat(*size, "bgra", interpolation=_SCALING)
        frame.pts, frame.time_base = number, _TICK
        yield frame


def _filtered(
    pictures: Iterator[av.VideoFrame], name: str, settings: str, *constants: av.VideoFrame
) -> Iterator[av.VideoFrame]:
    """Through one of FFmpeg's filters, whose further inputs each take a single frame."""
    first, graph = next(pictures), av.filter.Graph()
    node, sink = graph.add(name, settings), graph.add("buffersink")
    sources = [
        graph.add_buffer(width=f.width, height=f.height, format=f.format, time_base=_TICK)
        for f in (first, *constants)
    ]
    for place, source in enumerate(sources):
        source.link_to(node, 0, place)
    node.link_to(sink)
    graph.configure()
    for source, constant in zip(sources[1:], constants, strict=True):
        constant.pts = 0
        source.push(constant)
        source.push(None)
    for picture in chain([first], pictures, [None]):
        sources[0].push(picture)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                yield cast(av.VideoFrame, sink.pull())


def _looping(
    pictures: Iterator[av.VideoFrame], format: str, codec: str, options: dict[str, str]
) -> bytes:
    file, first = BytesIO(), next(pictures)
    with av.open(file, "w", format, options={"loop": "0"}) as target:
        stream: Any = target.add_stream(codec, 1 / _TICK, options)
        stream.width, stream.height, stream.pix_fmt = first.width, first.height, first.format.name
        for picture in chain([first], pictures, [None]):
            target.mux(stream.encode(picture))
    return file.getvalue()
