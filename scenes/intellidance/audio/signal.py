"""Sound as arrays: reading files, resampling, and loudness as ITU-R BS.1770 defines it."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from perceptron_core.errors import InputError

RATE = 48_000
STEP = RATE // 10  # samples in each reading of power
TICK = RATE // 200  # samples in each reading of peaks, and between changes of gain
SILENCE = -70.0  # LUFS
_EASE = 4  # ticks

Floats: TypeAlias = NDArray[np.floating[Any]]
Samples: TypeAlias = Floats  # float32: (channels, samples), or (samples,) for one voice

# The standard's two filters at 48 kHz: a shelf for the head, and a high pass.
_K_WEIGHTING = (
    (
        (1.53512485958697, -2.69169618940638, 1.19839281085285),
        (1.0, -1.69065929318241, 0.73248077421585),
    ),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def read(path: Path, layout: str) -> Iterator[Samples]:
    """The sound of any media file, a little at a time, as (channels, samples) at RATE."""
    try:
        # A playlist would open other files or addresses: only this file's own bytes may be read.
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}) as container,
        ):
            if not container.streams.audio:
                raise InputError("there is no sound in this file", path)
            yield from map(np.nan_to_num, _seconds(container.decode(audio=0), layout))
    except (OSError, av.FFmpegError) as error:
        raise InputError(f"cannot read it as sound ({error.strerror})", path) from error


def identity(path: Path) -> str:
    """A digest of a sound file's bytes."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read it as sound ({error.strerror})", path) from error


def frame(block: Samples, rate: int) -> av.AudioFrame:
    layout = "mono" if len(block) == 1 else "stereo"
    made = av.AudioFrame.from_ndarray(np.ascontiguousarray(block), "fltp", layout)
    made.sample_rate = rate
    return made


def resample(blocks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    """Blocks of any length at `rate`, as blocks of one second at RATE."""
    return _seconds((frame(block, rate) for block in blocks), None)


def lay(clips: Iterable[tuple[int, Samples]], length: int, size: int) -> Iterator[Samples]:
    """Clips, each at its own sample and in that order, summed into stereo blocks of `size`."""
    waiting, sounding = iter(clips), []
    upcoming = next(waiting, None)
    for first in range(0, length, size):
        last = min(first + size, length)
        while upcoming and upcoming[0] < last:
            sounding.append(upcoming)
            upcoming = next(waiting, None)
        sounding = [(start, clip) for start, clip in sounding if start + clip.shape[-1] > first]
        block = np.zeros((2, last - first), np.float32)
        for start, clip in sounding:
            piece = clip[..., max(first - start, 0) : last - start]
            block[:, max(start - first, 0) :][:, : piece.shape[-1]] += piece
        yield block


def rise(length: int) -> Samples:
    """A smooth fade from silence."""
    return np.sin(np.linspace(0, np.pi / 2, length, dtype=np.float32)) ** 2


def spectrum_of(samples: Samples) -> NDArray[np.complex64]:
    """Scaled as "ortho". Unscaled, NumPy would work in double precision, at a third the speed."""
    return np.fft.rfft(samples, norm="ortho").astype(np.complex64, copy=False)


def power(samples: Samples) -> Floats:
    """The K-weighted mean square of each whole STEP, summed over the channels.

    Powers of unrelated sounds add, so a mix can be levelled from its parts before it is made.
    """
    channels = np.atleast_2d(samples)
    steps = channels[:, : channels.shape[1] // STEP * STEP].reshape(len(channels), -1, STEP)
    spectrum = spectrum_of(steps).view(np.float32)  # real and imaginary parts in turn
    summed: Floats = np.einsum("csf,csf,f->s", spectrum, spectrum, _weights())
    return summed


def loudness(powers: Floats) -> float:
    """Integrated loudness in LUFS: the mean over 400 ms windows, leaving out the quiet ones."""
    windows = sliding_window_view(np.pad(powers, (0, max(4 - len(powers), 0))), 4).mean(axis=1)
    heard = windows[windows > 10 ** ((SILENCE + 0.691) / 10)]
    if not heard.size:
        return SILENCE
    return float(10 * np.log10(heard[heard > heard.mean() / 10].mean()) - 0.691)


def peaks(samples: Samples) -> Floats:
    """The highest magnitude in each TICK, over all channels."""
    loudest = np.abs(np.atleast_2d(samples)).max(axis=0)
    return np.maximum.reduceat(loudest, np.arange(0, len(loudest), TICK))


def limiter(peaks: Floats, ceiling: float) -> Floats:
    """For each TICK, a gain that holds its peak under the ceiling, eased in and out."""
    needed = ceiling / np.maximum(np.pad(peaks, 2 * _EASE, "edge"), ceiling)
    held = sliding_window_view(needed, 2 * _EASE + 1).min(axis=1)
    window = np.hanning(2 * _EASE + 1)
    return np.convolve(held, window / window.sum(), "valid")


def per_sample(gains: Floats) -> Samples:
    """A gain for each TICK, as ramps from one to the next."""
    starts = gains.astype(np.float32)
    slopes = np.diff(starts, append=starts[-1])
    ramps: Samples = starts[:, None] + slopes[:, None] * (np.arange(TICK, dtype=np.float32) / TICK)
    return ramps.ravel()


def _seconds(frames: Iterable[av.AudioFrame], layout: str | None) -> Iterator[Samples]:
    resampler = av.AudioResampler("fltp", layout, RATE, frame_size=RATE)
    for source in chain(frames, [None]):
        for second in resampler.resample(source):
            yield second.to_ndarray().astype(np.float32, copy=False)


@cache
def _weights() -> Floats:
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(STEP))
    response = np.prod(
        [np.polyval(b[::-1], delay) / np.polyval(a[::-1], delay) for b, a in _K_WEIGHTING], axis=0
    )
    return np.repeat(2 * np.abs(response) ** 2 / STEP, 2).astype(np.float32)
