"""Pieces of a finished film: a clip with its sound, and single frames."""

import heapq
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

import av
from av.stream import Stream
from PIL import Image

from intellidance.render.quality import COLOURS, QUALITIES
from intellidance.timeline.frame import FPS

_SPARE = 1  # seconds read on either side, since a file's streams are only roughly in step
_FRAME = Fraction(1, FPS)
_X264 = QUALITIES["hd"].x264 | COLOURS

Packets: TypeAlias = Iterator["av.Packet[Any]"]


def clip(film: Path, start: int, stop: int, width: int | None = None, comment: str = "") -> bytes:
    """Frames `start` to `stop`, with their sound, as an MP4.

    If both ends are keyframes, as where beats meet, and the width is kept, the video is copied.
    """
    file = BytesIO()
    with _open(film) as source, av.open(file, "w", "mp4") as target:
        target.metadata["comment"] = comment
        video, audio = source.streams.video[0], source.streams.audio[0]
        if width in (None, video.width) and all(_can_cut_at(film, at) for at in (start, stop)):
            copy = target.add_stream_from_template(video, opaque=True)
            pictures = _copied(film, video.index, start, stop, copy)
        else:
            width, height = sized(video.width, video.height, width)
            encoder = target.add_stream("libx264", FPS, _X264, width=width, height=height)
            pictures = _encoded(frames(film, start, stop), encoder)
        track = target.add_stream_from_template(audio, opaque=True)
        sound = _copied(film, audio.index, start, stop, track)
        for packet in heapq.merge(pictures, sound, key=lambda p: (p.dts or 0) * p.time_base):
            target.mux_one(packet)
    return file.getvalue()


def frames(
    film: Path, start: int, stop: int, step: int = 1, exact: bool = True
) -> Iterator[av.VideoFrame]:
    """What is on screen at each of these frames. A draft shows each of its pictures twice.

    Unless `exact`, only reference frames are decoded: quicker, but up to a few frames early.
    """
    with _open(film) as source:
        stream = source.streams.video[0]
        stream.thread_type = "AUTO"
        stream.codec_context.skip_frame = "DEFAULT" if exact else "NONREF"
        source.seek(start * av.time_base // FPS)
        pictures = source.decode(stream)
        shown, coming = next(pictures), next(pictures, None)
        for frame in range(start, stop, step):
            while coming and round(coming.time * FPS) <= frame:
                shown, coming = coming, next(pictures, None)
            yield shown


def poster(film: Path, frame: int) -> Image.Image:
    """The picture at this frame, or a few frames before it."""
    (picture,) = frames(film, frame, frame + 1, exact=False)
    image: Image.Image = picture.to_image()  # type: ignore[no-untyped-call]
    return image


def sized(width: int, height: int, wanted: int | None) -> tuple[int, int]:
    """In the same proportions, and even, as H.264 needs."""
    wanted = wanted or width
    return wanted // 2 * 2, round(wanted * height / width / 2) * 2


def _open(film: Path) -> av.container.InputContainer:
    return av.open(str(film.absolute()))


def _can_cut_at(film: Path, frame: int) -> bool:
    """Whether the film ends here, or can be decoded from here on."""
    with _open(film) as source:
        stream = source.streams.video[0]
        if frame >= round((stream.duration or 0) * (stream.time_base or 0) * FPS):
            return True
        source.seek(frame * av.time_base // FPS)
        key = next(source.demux(stream))
        return bool(round((key.pts or 0) * key.time_base * FPS) == frame)


def _copied(film: Path, index: int, start: int, stop: int, copy: Stream) -> Packets:
    with _open(film) as source:
        source.seek(max(start // FPS - _SPARE, 0) * av.time_base)
        for packet in source.demux(source.streams[index]):
            if packet.pts is None or packet.dts is None:
                continue
            first, last = (round(frame / (FPS * packet.time_base)) for frame in (start, stop))
            length = packet.duration or 0
            # A packet of sound cannot be decoded without the one before, which plays before zero.
            lead = 2 * length - 1 if copy.type == "audio" else 0
            if first - lead <= packet.pts < last:
                packet.duration = min(length, last - packet.pts)
                packet.pts, packet.dts = packet.pts - first, packet.dts - first
                packet.stream = copy
                yield packet
            elif packet.pts * packet.time_base > stop / FPS + 2 * _SPARE:
                break


def _encoded(pictures: Iterator[av.VideoFrame], encoder: av.VideoStream) -> Packets:
    for number, picture in enumerate(pictures):
        frame = picture.reformat(encoder.width, encoder.height, interpolation="LANCZOS")
        frame.pts, frame.time_base = number, _FRAME
        frame.pict_type = av.video.frame.PictureType.NONE  # or the film's frame types are forced
        yield from encoder.encode(frame)
    yield from encoder.encode(None)
