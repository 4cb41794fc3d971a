"""The mix as an AAC track, encoded once and kept, for the film to take as it is."""

from collections.abc import Iterable
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import av

from intellidance.audio import signal
from intellidance.audio.mix import mix
from intellidance.audio.music import Music, cues, moods
from intellidance.audio.signal import RATE, Samples
from intellidance.audio.speech import Voices
from intellidance.storage.store import Store, digest
from intellidance.timeline.beats import Timeline

# The default coder takes twice as long, to no audible gain at this rate.
_AAC = {"b": "160k", "aac_coder": "fast", "aac_pns": "0", "aac_is": "0"}


def track(timeline: Timeline, voices: Voices, music: Music, store: Store) -> bytes:
    """An .m4a file. Its first packet is the encoder's priming, and is timed before zero."""
    heard = [
        (
            beat.act,
            beat.picture.frames,
            cues(beat),
            [(spoken.start, spoken.seconds, voices.key(spoken.line)) for spoken in beat.speech],
        )
        for beat in timeline.beats
    ]
    recipe = [
        *sorted(Path(__file__).parent.glob("*.py")),
        files("intellidance_assets") / "music.toml",
    ]
    key = digest(
        "track",
        heard,
        list(moods(timeline).items()),
        music.identity,
        [file.read_bytes() for file in recipe],
    )
    return store.fetch(key, lambda: _encode(mix(timeline, voices, music)))


def _encode(blocks: Iterable[Samples]) -> bytes:
    file, written = BytesIO(), 0
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("aac", RATE, _AAC, layout="stereo")
        for block in blocks:
            frame = signal.frame(block, RATE)
            frame.pts, written = written, written + frame.samples
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()
