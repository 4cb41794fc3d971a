"""The MP4: clips joined without re-encoding, with sound, chapters and a caption track."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import av
from av.stream import Stream

from intellidance.export.captions import Track, track_cues
from intellidance.export.following import chapters
from intellidance.render.clip import Clip
from intellidance.storage.store import digest
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS

if TYPE_CHECKING:
    from av.container import Chapter

_FRAME, _MILLISECOND = Fraction(1, FPS), Fraction(1, 1000)
_REORDERING = 2  # x264 shows a frame at most this many places before the one it is decoded in
# A clip's header says all that we need, so opening it need not parse or decode any frame.
_UNPROBED = {"probesize": "32", "fflags": "+noparse+nofillin", "skip_frame": "all"}
_CAPTION_STYLE = b"""[Script Info]
ScriptType: v4.00+
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Arial,16,&Hffffff,&H0,2
"""

_Timed = tuple[float, "av.Packet[Any]"]  # when a packet is decoded, in seconds


def write_film(
    path: Path,
    timeline: Timeline,
    clips: Sequence[Clip],
    encoded: Iterable[bytes],
    sound: bytes,
    offered: Track = Track(),  # noqa: B008  (it is immutable)
) -> None:
    """`encoded` gives each clip's MP4 in turn, and `sound` is an M4A of the film's length."""
    opening = next(encoded := iter(encoded))
    with (
        av.open(BytesIO(opening), "r") as first,
        av.open(BytesIO(sound), "r") as track,
        av.open(str(path.absolute()), "w", "mp4", options={"movflags": "+faststart"}) as film,
    ):
        film.metadata["title"] = timeline.title
        # An MP4's chapters have only titles, so the acts' names go here for `clip` to find.
        film.metadata["keywords"] = ",".join(chapter.act for chapter in chapters(timeline))
        film.set_chapters(list(_chapters(timeline)))
        video = film.add_stream_from_template(first.streams.video[0], opaque=True)
        audio = film.add_stream_from_template(track.streams.audio[0])
        streams = [_pictures(clips, chain([opening], encoded), video), _sound(track, audio)]
        if cues := track_cues(timeline):
            captions = film.add_stream("mov_text", time_base=_MILLISECOND)
            captions.codec_context.subtitle_header = _CAPTION_STYLE
            captions.metadata["language"] = audio.metadata["language"] = offered.language
            streams.append(_captions(cues, captions))
        for _, packet in heapq.merge(*streams, key=lambda timed: timed[0]):
            film.mux_one(packet)
    if cues and not offered.is_on:
        _switch_off(path, track_number=2)


def film_key(timeline: Timeline, clip_keys: Sequence[str], sound: bytes, offered: Track) -> str:
    """A hash of all that shapes the file. The clips' keys cover the version of FFmpeg."""
    acts = [(each.act, each.title, each.start, each.end) for each in chapters(timeline)]
    words = timeline.title, acts, track_cues(timeline), offered
    return digest("film", words, clip_keys, sound, Path(__file__).read_bytes())


def _switch_off(path: Path, track_number: int) -> None:
    """Clear the track's `enabled` flag, which FFmpeg always sets on the only one of its kind."""
    with path.open("r+b") as file:
        (movie,) = _boxes(file, range(path.stat().st_size), b"moov")
        (header,) = _boxes(file, _boxes(file, movie, b"trak")[track_number], b"tkhd")
        file.seek(header[3])  # after its version, the last of three bytes of flags
        flags = file.read(1)[0]
        file.seek(header[3])
        file.write(bytes([flags & ~1]))


def _boxes(file: BinaryIO, within: range, kind: bytes) -> list[range]:
    """Where the contents of the boxes of one kind lie, up to the media, which comes last."""
    found, start = [], within.start
    while start < within.stop:
        file.seek(start)
        size, name = int.from_bytes(file.read(4)), file.read(4)
        if name == b"mdat":
            break
        if name == kind:
            found.append(range(start + 8, start + size))
        start += size
    return found


def _chapters(timeline: Timeline) -> Iterator["Chapter"]:
    for number, chapter in enumerate(chapters(timeline)):
        start, end = round(chapter.start * FPS), round(chapter.end * FPS)
        title = {"title": chapter.title}
        yield {"id": number, "start": start, "end": end, "time_base": _FRAME, "metadata": title}


def _pictures(clips: Sequence[Clip], encoded: Iterable[bytes], stream: Stream) -> Iterator[_Timed]:
    """Every time is counted in the timeline's frames, so picture and sound cannot drift apart."""
    offset = 0
    for clip, mp4 in zip(clips, encoded, strict=True):
        step, length = clip.quality.step, clip.stop - clip.start
        with av.open(BytesIO(mp4), "r", "mp4", options=_UNPROBED) as source:
            for order, (seconds, packet) in enumerate(_packets(source)):
                shown, decoded = round(seconds * FPS), offset + (order - _REORDERING) * step
                packet.stream, packet.time_base = stream, _FRAME
                packet.pts, packet.dts = offset + shown, decoded
                packet.duration = min(step, length - order * step)
                yield decoded / FPS, packet
        offset += length


def _sound(track: av.container.InputContainer, stream: Stream) -> Iterator[_Timed]:
    for seconds, packet in _packets(track):
        packet.stream = stream
        yield seconds, packet


def _packets(source: av.container.InputContainer) -> Iterator[_Timed]:
    """The packets of a file with one stream, each with the time at which it is played."""
    unit = float(source.streams[0].time_base or 0)
    return ((packet.pts * unit, packet) for packet in source.demux() if packet.pts is not None)


def _captions(cues: list[tuple[int, int, bytes]], stream: Stream) -> Iterator[_Timed]:
    for start, end, payload in cues:
        packet = av.Packet(payload)
        packet.stream, packet.time_base = stream, _MILLISECOND
        packet.pts = packet.dts = start
        packet.duration = end - start
        yield start / 1000, packet
