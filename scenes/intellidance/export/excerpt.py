"""Pieces of a finished film: a clip copied packet by packet, and a single frame."""

from io import BytesIO
from pathlib import Path

import av
from PIL import Image

from intellidance.timeline.frame import FPS

_SPARE = 1  # seconds read on either side, since a file's streams are only roughly in step


def clip(film: Path, start: int, stop: int) -> bytes:
    """Frames `start` to `stop`, with their sound, as an MP4. Both must be where beats meet."""
    file = BytesIO()
    with av.open(str(film.absolute())) as source, av.open(file, "w", "mp4") as target:
        streams = source.streams.video[0], source.streams.audio[0]
        copies = {s.index: target.add_stream_from_template(s, opaque=True) for s in streams}
        source.seek(max(start // FPS - _SPARE, 0) * av.time_base)
        for packet in source.demux(streams):
            if packet.pts is None or packet.dts is None:
                continue
            first, last = (round(frame / (FPS * packet.time_base)) for frame in (start, stop))
            length = packet.duration or 0
            # A packet of sound cannot be decoded without the one before, which plays before zero.
            lead = 2 * length - 1 if packet.stream.type == "audio" else 0
            if first - lead <= packet.pts < last:
                packet.duration = min(length, last - packet.pts)
                packet.pts, packet.dts = packet.pts - first, packet.dts - first
                packet.stream = copies[packet.stream.index]
                target.mux_one(packet)
            elif packet.pts * packet.time_base > stop / FPS + 2 * _SPARE:
                break
    return file.getvalue()


def poster(film: Path, frame: int) -> Image.Image:
    """The picture at a frame, or at most a few frames before it."""
    with av.open(str(film.absolute())) as source:
        stream = source.streams.video[0]
        stream.thread_type = "AUTO"
        stream.codec_context.skip_frame = "NONREF"
        source.seek(frame * av.time_base // FPS)
        pictures = source.decode(stream)
        shown = next(pictures)
        for picture in pictures:
            if round(picture.time * FPS) > frame:
                break
            shown = picture
        image: Image.Image = shown.to_image()  # type: ignore[no-untyped-call]
        return image
