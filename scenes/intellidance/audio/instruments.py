"""Notes to sound: four instruments made of partials, in a small hall."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from intellidance.audio import signal
from intellidance.audio.compose import Note
from intellidance.audio.signal import Samples

# The instruments are mellow, with nothing above 7 kHz, so a third of the film's rate holds them.
_RATE = 16_000
_HIGHEST = 7_000  # Hz
_RING = 4.5  # seconds: the longest that a struck note is held
_RELEASE = 0.5
_FFT = 2**17
_HALL = 2 * _RATE  # samples of echo
_DRY = _FFT - _HALL  # samples in each transform, leaving room for their echo
_PANS = {"piano": -0.1, "harp": 0.3, "bell": -0.35, "strings": 0.0}


def play(notes: Sequence[Note], seconds: int) -> Iterator[Samples]:
    """So many seconds of the notes, which are in order, in stereo blocks at the film's rate."""
    clips = ((round(note.start * _RATE), _placed(note)) for note in notes)
    dry = signal.lay(clips, seconds * _RATE, 2 * _DRY)
    return signal.resample(_reverberate(dry), _RATE)


def _placed(note: Note) -> Samples:
    """Low notes sit a little to the left, as on a keyboard."""
    angle = np.pi / 4 * (1 + _PANS[note.instrument] + (note.pitch - 62) / 70)
    sides = note.level * np.array([np.cos(angle), np.sin(angle)])
    return np.outer(sides.astype(np.float32), _tone(note.instrument, note.pitch, note.seconds))


@lru_cache(256)
def _tone(instrument: str, pitch: int, seconds: float) -> Samples:
    bowed = instrument == "strings"
    held = round((seconds if bowed else min(seconds, _RING)) * _RATE)
    attack, release = (0.6, 0.8) if bowed else (0.006, _RELEASE)
    length = held + round(release * _RATE)
    tone = np.resize(_bowed(pitch) if bowed else _struck(instrument, pitch), length)
    tone[: round(attack * _RATE)] *= _rise(attack, 1)
    tone[held:] *= _rise(release, 1 if bowed else 3)[::-1]
    return tone


@cache
def _rise(seconds: float, power: int) -> Samples:
    return signal.rise(round(seconds * _RATE)) ** power


def _hertz(pitch: int) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def _partials(instrument: str, hertz: float) -> Iterator[tuple[float, float, float]]:
    """Each partial's frequency, amplitude and rate of decay."""
    if instrument == "bell":  # a celesta's bar
        yield from ((hertz, 0.8, 1.5), (2 * hertz, 0.07, 3), (4 * hertz, 0.08, 7))
        return
    decay = (hertz / 260) ** 0.5
    for n in range(1, 13):
        if instrument == "harp":  # plucked near the middle: its upper partials fade soon
            yield n * hertz, abs(np.sin(0.36 * np.pi * n)) / n**1.7, decay * (0.9 + 0.7 * n)
        else:  # a stiff string, struck at an eighth of its length by soft felt
            frequency = n * hertz * (1 + 2e-4 * n * n) ** 0.5
            felt = 1 / (1 + (frequency / 1500) ** 2)
            yield frequency, felt * abs(np.sinc(n / 8)) / n**0.9, decay * (0.6 + 0.28 * n)


@cache
def _struck(instrument: str, pitch: int) -> Samples:
    """Two strings, slightly out of tune with each other: one decays quickly, and one slowly."""
    time = np.arange(round((_RING + _RELEASE) * _RATE), dtype=np.float32) / _RATE
    tone = np.zeros_like(time)
    for frequency, amplitude, decay in _partials(instrument, _hertz(pitch)):
        if frequency < _HIGHEST and amplitude > 0.004:
            for tuning, share, pace in ((1.0003, 0.6, 2.2), (0.9997, 0.4, 0.7)):
                t = time[: int(9 * _RATE / (pace * decay))]  # until it is 78 dB down
                wave = np.sin(t * np.float32(2 * np.pi * frequency * tuning))
                envelope = np.exp(t * np.float32(-pace * decay))
                tone[: len(t)] += np.float32(share * amplitude) * envelope * wave
    return tone


@cache
def _bowed(pitch: int) -> Samples:
    """A section of players, as a loop: each harmonic is a steady line in a narrow band of noise."""
    length, hertz = 4 * _RATE, _hertz(pitch)
    ratio = np.fft.rfftfreq(length, 1 / _RATE) / hertz
    harmonic = np.maximum(np.round(ratio), 1)
    band = np.exp(-(((ratio / harmonic - 1) / 0.006) ** 2)) / np.sqrt(harmonic * hertz / 50)
    band[np.round(np.arange(1, _HIGHEST // hertz) * hertz * length / _RATE).astype(int)] += 1
    warmth = 1 / harmonic / (1 + (ratio * hertz / 1400) ** 2) * (ratio * hertz < _HIGHEST)
    phases = np.exp(2j * np.pi * np.random.default_rng(pitch).random(len(ratio)))
    loop = np.fft.irfft(band * warmth * phases)
    return np.asarray(loop / loop.std(), np.float32)


@cache
def _hall() -> np.ndarray:
    """The spectrum of the direct sound and a decaying, darkened echo that differs at each ear."""
    time = np.arange(_HALL) / _RATE
    echo = np.random.default_rng(0).standard_normal((2, _HALL)) * np.exp(-3.6 * time)
    echo *= np.clip((time - 0.02) / 0.03, 0, 1)
    hertz = np.fft.rfftfreq(_FFT, 1 / _RATE)
    colour = 1 / (1 + (hertz / 3000) ** 2) * hertz**2 / (hertz**2 + 150**2)
    wet = 0.4 * colour * np.fft.rfft(echo / np.linalg.norm(echo[0]), _FFT)
    return np.asarray(1 + wet, np.complex64)


def _reverberate(blocks: Iterator[Samples]) -> Iterator[Samples]:
    """Each block in two halves, since NumPy transforms four rows as quickly as two."""
    tail = np.zeros((2, _HALL), np.float32)
    for block in blocks:
        halves, rows = np.hsplit(block, [_DRY]), np.zeros((2, 2, _FFT), np.float32)
        for padded, half in zip(rows, halves, strict=True):
            padded[:, : half.shape[1]] = half
        spectra = signal.spectrum_of(rows.reshape(4, -1)).reshape(2, 2, -1) * _hall()
        echoed = np.fft.irfft(spectra.reshape(4, -1), norm="ortho").astype(np.float32, copy=False)
        for wet, half in zip(np.vsplit(echoed, 2), halves, strict=True):
            wet[:, :_HALL] += tail
            tail = wet[:, -_HALL:]
            if half.size:
                yield wet[:, : half.shape[1]]
