"""The two speakers: each line as levelled samples, made once and kept."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from intellidance.audio import signal
from intellidance.audio.signal import RATE, Samples
from intellidance.audio.voice import Voice
from intellidance.audio.wording import lexicon, sentences, with_sayable_classes
from intellidance.narration.script import estimate_seconds
from intellidance.storage.store import Store, digest
from intellidance.timeline.beats import Line, Speaker
from intellidance.timeline.captions import SHORTEST
from perceptron_core.errors import InputError

DEFAULT = "en_US-ljspeech-medium,en_US-john-medium"
WORDS_A_MINUTE = 160  # at most
LEVEL = -19.0  # LUFS in one channel, so -16 in two
LONGEST_RECORDING = 120  # seconds
_PAUSE = 0.3  # seconds between sentences, at least
_CEILING = signal.gain(-4)
_FULL_SCALE = 2**15 - 1


class Voices:
    def __init__(self, choice: str | None, store: Store) -> None:
        """`choice` is "none", one voice for both speakers, or "MACHINE,USER".

        Voices are downloaded here if need be, and loaded only for a line that is not in the store.
        """
        self.store = store
        self.silent = choice == "none"
        names = [] if self.silent else [name.strip() for name in (choice or DEFAULT).split(",")]
        if len(names) > 2:
            raise InputError("--voice takes one voice, or two: the machine's, then the user's")
        voices = [Voice(name) for name in names]
        self._voices: dict[Speaker, Voice] = (
            {"machine": voices[0], "user": voices[-1]} if voices else {}
        )

    def heard(self, line: Line) -> bool:
        return bool(line.recording) or not self.silent

    def seconds(self, line: Line) -> float:
        """How long the line lasts; without a voice, how long it takes to read."""
        if not self.heard(line):
            return estimate_seconds(line)
        return max(len(self._stored(line)) / RATE, SHORTEST)

    def samples(self, line: Line) -> Samples:
        """The line in one channel at RATE; empty if it has neither a voice nor a recording."""
        if not self.heard(line):
            return np.zeros(0, np.float32)
        return self._stored(line) / np.float32(_FULL_SCALE)

    def key(self, line: Line) -> str:
        """A digest of all that shapes the line's sound."""
        if line.recording:
            return digest("recording", _recipe(), signal.identity(Path(line.recording)))
        voice = self._voices.get(line.speaker)
        named = with_sayable_classes(line.text, line.classes)
        return digest("speech", _recipe(), voice and voice.identity, line.text, named)

    def _stored(self, line: Line) -> NDArray[np.int16]:
        return np.frombuffer(self.store.fetch(self.key(line), lambda: self._make(line)), "<i2")

    def _make(self, line: Line) -> bytes:
        if line.recording:
            samples = _recorded(Path(line.recording))
        else:
            voice = self._voices[line.speaker]
            text = with_sayable_classes(line.text, line.classes) if voice.english else line.text
            samples = _spoken(text, voice)
        return np.round(_levelled(samples) * _FULL_SCALE).astype("<i2").tobytes()


def _spoken(text: str, voice: Voice) -> Samples:
    """Sentence by sentence. Where the voice is too quick, the pauses are made longer."""
    said = [voice.say(sentence) for sentence in sentences(text, voice.english)]
    gaps = [_PAUSE] * (len(said) - 1) + [0.0]
    slack = len(text.split()) * 60 / WORDS_A_MINUTE - sum(map(len, said)) / RATE - sum(gaps)
    pieces = [np.zeros(0, np.float32)]
    for sentence, gap in zip(said, gaps, strict=False):
        pause = int(np.ceil((gap + max(slack, 0) / len(said)) * RATE))
        pieces += [sentence, np.zeros(pause, np.float32)]
    return np.concatenate(pieces)


def _recorded(path: Path) -> Samples:
    pieces, length = [np.zeros(0, np.float32)], 0
    for piece in signal.read(path, "mono"):
        pieces.append(piece[0])
        if (length := length + piece.size) > LONGEST_RECORDING * RATE:
            raise InputError(f"a recording of one line may last {LONGEST_RECORDING} s", path)
    return np.concatenate(pieces)


def _levelled(samples: Samples) -> Samples:
    """At LEVEL with its peaks held down, and faded at both ends so that it cannot click."""
    samples = np.pad(samples, (0, -len(samples) % signal.STEP))
    if (loudness := signal.loudness(signal.power(samples))) <= signal.SILENCE:
        return samples
    samples = samples * np.float32(signal.gain(LEVEL - loudness))
    held = signal.limiter(signal.peaks(samples), _CEILING)
    held[[0, -1]] = 0
    return samples * signal.per_sample(held)


@cache
def _recipe() -> str:
    """Changes when the code or data that makes speech does."""
    modules = (Path(__file__).with_stem(name) for name in ("speech", "voice", "wording", "signal"))
    return digest([path.read_bytes() for path in modules], lexicon(), version("piper-tts"))
