"""Mix speech, cues and music a second at a time, so that memory does not grow with the film.

A first pass only measures. From its readings come the ducking, the level and the limiter, as one
gain curve for the music and one for the rest; the second pass applies them.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from intellidance.audio import signal
from intellidance.audio.music import Music, cue_sound, cues, moods
from intellidance.audio.signal import RATE, STEP, TICK, Floats, Samples
from intellidance.audio.speech import LEVEL, Voices
from intellidance.motion.skeleton import BAR
from intellidance.timeline.beats import Timeline
from intellidance.timeline.frame import FPS

LOUDNESS = -16.0  # LUFS
DUCK = 20.0  # dB from speech down to the music under it
_REST = 8.0  # dB from speech down to the music between lines
_HUSH = 8.0  # dB further down while the staging is hushed
_SPEECH = LEVEL + 3  # in two channels
_CEILING = signal.gain(-2.8)  # AAC and the peaks between samples add up to 1.5 dB
_DOWN, _UP = 0.5, 1.2  # seconds for the music to go down, and to come up again
_BREATH = 1.5  # the music stays down through a shorter pause
_FADE = 1.5  # seconds, at the end
_TICKS = RATE // TICK  # in a second


def mix(timeline: Timeline, voices: Voices, music: Music) -> Iterator[Samples]:
    """The film's sound in stereo blocks at RATE, exactly as long as the picture."""
    length = timeline.frames * RATE // FPS
    front_power, front_peaks = _measure(_foreground(timeline, voices, music))
    music_power, music_peaks = _measure(music.blocks(timeline))
    time = np.arange(len(music_peaks)) / _TICKS
    left = length / RATE - time - 1 / _TICKS
    ducked = _ducking(_passages(timeline, voices), music_power, time)
    ducked *= _hushing(moods(timeline), time) * np.clip(left / _FADE, 0, 1) ** 2

    def loudness(gains: Floats) -> float:
        front, back = (g.reshape(-1, STEP // TICK).mean(axis=1) for g in (gains, gains * ducked))
        return signal.loudness(front**2 * front_power + back**2 * music_power)

    def limited(level: float) -> Floats:
        return level * signal.limiter(level * (front_peaks + ducked * music_peaks), _CEILING)

    level = _gain_to(LOUDNESS, loudness(np.ones(len(time))))
    for _ in range(2):  # the limiter lowers the loudness again, a little less each time
        level *= _gain_to(LOUDNESS, loudness(limited(level)))
    master = limited(_in_steps(level, 0.5))
    master *= np.clip(left / 0.05, 0, 1)

    blocks = zip(_foreground(timeline, voices, music), music.blocks(timeline), strict=True)
    for second, (front, back) in enumerate(blocks):
        ticks = slice(second * _TICKS, (second + 1) * _TICKS + 1)
        front += back * signal.per_sample(ducked[ticks])[:RATE]
        front *= signal.per_sample(master[ticks])[:RATE]
        yield front[:, : length - second * RATE]


def _foreground(timeline: Timeline, voices: Voices, music: Music) -> Iterator[Samples]:
    """Speech and cues."""

    def clips() -> Iterator[tuple[int, Samples]]:
        for start, beat in timeline.timed():
            sounds = [(spoken.start, voices.samples(spoken.line)) for spoken in beat.speech]
            if not music.silent:
                sounds += [(at, cue_sound(name, beat.act)) for at, name in cues(beat)]
            for at, samples in sorted(sounds, key=lambda sound: sound[0]):
                yield max(round((start + at) * RATE), 0), samples

    return signal.lay(clips(), -(-timeline.frames // FPS) * RATE, RATE)


def _measure(blocks: Iterable[Samples]) -> tuple[Floats, Floats]:
    powers, peaks = zip(*((signal.power(b), signal.peaks(b)) for b in blocks), strict=True)
    return np.concatenate(powers), np.concatenate(peaks)


def _gain_to(wanted: float, measured: float) -> float:
    return signal.gain(wanted - measured) if measured > signal.SILENCE else 1.0


def _in_steps(gain: float, decibels: float) -> float:
    """For a gain of the whole film, so that a small edit seldom changes the sound elsewhere."""
    return signal.gain(decibels * round(20 * np.log10(gain) / decibels))


def _passages(timeline: Timeline, voices: Voices) -> list[tuple[float, float]]:
    """When each line that can be heard starts and ends."""
    return [
        (start + spoken.start, start + spoken.start + spoken.seconds)
        for start, beat in timeline.timed()
        for spoken in beat.speech
        if voices.heard(spoken.line)
    ]


def _ducking(lines: list[tuple[float, float]], power: Floats, time: Floats) -> Floats:
    """The music's gain at each time: under each line, whatever leaves it DUCK below the speech."""
    between = _in_steps(_gain_to(_SPEECH - _REST, signal.loudness(power)), 1)
    dips = np.zeros(len(time))  # in nepers, so that the ramps sound even
    for index, (start, end) in enumerate(lines):
        if index + 1 < len(lines) and lines[index + 1][0] - end < _BREATH:
            end = max(end, lines[index + 1][0])
        under = signal.loudness(power[int(start * RATE / STEP) : int(end * RATE / STEP) + 1])
        depth = np.log(between / _gain_to(_SPEECH - DUCK, under))
        near = slice(*np.searchsorted(time, (start - _DOWN, end + _UP)))
        shape = np.interp(time[near], (start - _DOWN, start, end, end + _UP), (0, 1, 1, 0))
        dips[near] = np.maximum(dips[near], depth * shape)
    return between * np.exp(-dips)


def _hushing(bars: dict[int, str], time: Floats) -> Floats:
    """A gain of its own, since ducking brings thin music and full to one level under speech."""
    hushed = [bar for bar, mood in bars.items() if mood == "hushed"]
    ramp = np.hanning(round(_UP * _TICKS))
    depth = np.convolve(np.isin(time // BAR, hushed), ramp / ramp.sum())[len(ramp) // 2 :]
    return np.asarray(signal.gain(-_HUSH) ** depth[: len(time)])
