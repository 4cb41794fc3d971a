"""One Piper voice, and having it say a sentence."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import numpy as np

from intellidance.audio.signal import Samples, resample
from intellidance.audio.voice_files import WAY_OUT, find
from intellidance.audio.wording import lexicon, without_accents
from perceptron_core.errors import InputError
from perceptron_core.wording import shortened

if TYPE_CHECKING:
    from piper import PiperVoice

_PACE = 1.05  # phoneme lengths, relative to the voice's own

# A word from the lexicon is phonemised as one of these, then swapped for its own phonemes.
# Piper's [[phonemes]] would cut the sentence in two, and "a plié" would begin with the letter A.
_STAND_INS = {False: "zibzig", True: "ibzig"}  # by whether the word starts with a vowel
_STAND_IN_PHONEMES = re.compile("z?[ˈˌ]?ɪbzɪɡ(z?)")


class _Audio(msgspec.Struct):
    sample_rate: Annotated[int, msgspec.Meta(ge=8000, le=192_000)]


class _Espeak(msgspec.Struct):
    voice: str


class _Inference(msgspec.Struct):
    length_scale: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1


class _Settings(msgspec.Struct):
    """What we rely on in a voice's .onnx.json. Piper itself checks no value."""

    audio: _Audio
    espeak: _Espeak
    phoneme_id_map: dict[str, list[int]]
    inference: _Inference = msgspec.field(default_factory=_Inference)

    def __post_init__(self) -> None:
        if not self.phoneme_id_map.keys() >= {"^", "$", "_"}:
            raise ValueError("`phoneme_id_map` lacks the marks for start, end and padding")


class Voice:
    def __init__(self, name: str) -> None:
        """A voice from Piper's collection, such as `en_GB-cori-high`, or an `.onnx` file."""
        self.name = name
        self.model, self.settings = find(name)
        try:
            stat, written = self.model.stat(), self.settings.read_bytes()
        except OSError as error:
            cause = f"{error.strerror}; a Piper voice is an .onnx file with its .onnx.json"
            raise InputError(f"{cause}. {WAY_OUT}", error.filename) from error
        try:
            settings = msgspec.convert(json.loads(written), _Settings)
        except (ValueError, RecursionError) as error:
            raise self._fault(self.settings, "these are no voice's settings", error) from error
        self.english = settings.espeak.voice.startswith("en")
        self.identity = written, stat.st_size, stat.st_mtime_ns

    def say(self, sentence: str) -> Samples:
        """The same samples every time, without silence at either end."""
        try:
            piper = _load(self.model, self.settings)
            samples = self._synthesised(piper, sentence)
        except Exception as error:  # the errors of ONNX Runtime, eSpeak and Piper share no base
            raise self._fault(self.model, "this voice cannot speak", error) from error
        heard = np.flatnonzero(np.abs(samples) >= 0.01 * np.abs(samples).max())
        margin = piper.config.sample_rate // 25
        samples = samples[max(heard[0] - margin, 0) : heard[-1] + margin]
        return np.concatenate([s[0] for s in resample([samples[None]], piper.config.sample_rate)])

    def _synthesised(self, piper: "PiperVoice", sentence: str) -> Samples:
        from piper import SynthesisConfig

        if self.english:
            phonemes = list(pronounce(sentence, piper.phonemize))
        else:
            phonemes = [phoneme for part in piper.phonemize(sentence) for phoneme in part]
        exact = SynthesisConfig(
            length_scale=_PACE * piper.config.length_scale, noise_scale=0, noise_w_scale=0
        )
        audio = piper.phoneme_ids_to_audio(piper.phonemes_to_ids(phonemes), exact)
        samples = np.asarray(audio, np.float32)
        if samples.ndim != 1 or not samples.any() or not np.isfinite(samples).all():
            raise ValueError("what it gives is not sound")
        return samples

    def _fault(self, file: Path, cause: str, error: Exception) -> InputError:
        why = shortened(" ".join(f"{type(error).__name__}: {error}".split()), 200)
        remedy = "Check the .onnx file and its .onnx.json"
        if not self.name.endswith(".onnx"):
            remedy = f"Delete {file.resolve()} to have it downloaded again"
        return InputError(f"{cause} ({why}). {remedy}. {WAY_OUT}", file)


def pronounce(sentence: str, phonemize: Callable[[str], list[list[str]]]) -> str:
    """An English sentence as phonemes: eSpeak's, but for the words in the lexicon."""
    words, wanted = lexicon()["words"] | {"zibzig": "zɪbzɪɡ", "ibzig": "ɪbzɪɡ"}, []

    def stand_in(match: re.Match[str]) -> str:
        word = match[0].lower().replace("-", " ")
        for spelling in (word, without_accents(word)):
            for stem, ending in ((spelling, ""), (re.sub("['’]?s$", "", spelling), "s")):
                if stem in words:
                    wanted.append(words[stem])
                    return _STAND_INS[words[stem].lstrip("ˈˌ")[0] in "aɑɒɐeɛəɪiɔʌ"] + ending
        return match[0]

    phrases = [word.replace("e", "[eé]").replace(" ", "[ -]") for word in words if " " in word]
    sentence = re.sub(rf"\b(?:{'|'.join(phrases)})s?\b|\w+", stand_in, sentence, flags=re.I)
    phonemes = " ".join("".join(part) for part in phonemize(sentence))
    return _STAND_IN_PHONEMES.sub(lambda m: wanted.pop(0) + m[1] if wanted else m[0], phonemes)


@cache
def _load(model: Path, settings: Path) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    # For a program that loaded it before IntelliDance, and for builds that use Windows' tracing.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the largest sentence's memory for good
    # Optimising a voice takes longer than saying a line, and makes it no quicker.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4  # its errors are raised too, and reported once
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(json.loads(settings.read_bytes())))
