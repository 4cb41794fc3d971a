"""The mix as an AAC track, encoded once and kept, for the film to take as it is."""

from importlib.resources import files
from pathlib import Path

from intellidance.audio.aac import m4a
from intellidance.audio.mix import mix
from intellidance.audio.music import Music, cues, moods
from intellidance.audio.speech import Voices
from intellidance.storage.store import Store, digest
from intellidance.timeline.beats import Timeline


def track(timeline: Timeline, voices: Voices, music: Music, store: Store) -> bytes:
    """An .m4a file, exactly as long as the picture."""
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
    return store.fetch(key, lambda: m4a(mix(timeline, voices, music), store))
