"""One Piper voice: finding it, and having it say a sentence."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from intellidance.audio.signal import Samples, resample
from intellidance.audio.wording import lexicon, without_accents
from perceptron_core.errors import InputError, WorkError

if TYPE_CHECKING:
    from piper import PiperVoice

REPOSITORY = "rhasspy/piper-voices"
_WAY_OUT = "`--voice none` makes the film without speech, with captions in the picture"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_PACE = 1.05  # phoneme lengths, relative to the voice's own

# A word from the lexicon is phonemised as one of these, then swapped for its own phonemes.
# Piper's [[phonemes]] would cut the sentence in two, and "a plié" would begin with the letter A.
_STAND_INS = {False: "zibzig", True: "ibzig"}  # by whether the word starts with a vowel
_STAND_IN_PHONEMES = re.compile("z?[ˈˌ]?ɪbzɪɡ(z?)")


class Voice:
    def __init__(self, name: str) -> None:
        """A voice from Piper's collection, such as `en_GB-cori-high`, or an `.onnx` file."""
        self.name = name
        self.model, self.settings = _find(name)
        try:
            settings = json.loads(self.settings.read_bytes())
            self.english = settings["espeak"]["voice"].startswith("en")
            stat = self.model.stat()
        except (OSError, ValueError, LookupError, TypeError) as error:
            cause = f"a Piper voice is an .onnx file with its .onnx.json ({error}). {_WAY_OUT}"
            raise InputError(cause, name) from error
        self.identity = json.dumps(settings), stat.st_size, stat.st_mtime_ns

    def phonemes(self, sentence: str) -> list[str]:
        piper = _load(self.model, self.settings)
        if not self.english:
            return [phoneme for part in piper.phonemize(sentence) for phoneme in part]
        return list(pronounce(sentence, piper.phonemize))

    def say(self, sentence: str) -> Samples:
        """The same samples every time, without silence at either end."""
        from piper import SynthesisConfig

        piper = _load(self.model, self.settings)
        exact = SynthesisConfig(
            length_scale=_PACE * piper.config.length_scale, noise_scale=0, noise_w_scale=0
        )
        audio = piper.phoneme_ids_to_audio(piper.phonemes_to_ids(self.phonemes(sentence)), exact)
        samples = np.asarray(audio, np.float32)
        heard = np.flatnonzero(np.abs(samples) >= 0.01 * np.abs(samples).max())
        margin = piper.config.sample_rate // 25
        samples = samples[max(heard[0] - margin, 0) : heard[-1] + margin]
        return np.concatenate([s[0] for s in resample([samples[None]], piper.config.sample_rate)])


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


def _find(name: str) -> tuple[Path, Path]:
    """A voice's model and settings. The network is used only if they are not here yet."""
    if name.endswith(".onnx"):
        model = Path(name).expanduser()
        return model, model.with_suffix(".onnx.json")
    if not (match := _NAME.fullmatch(name)):
        raise InputError(
            f"{name!r} is neither a Piper voice's name, such as en_GB-cori-high, nor an .onnx "
            f"file. {_WAY_OUT}"
        )
    from huggingface_hub import try_to_load_from_cache

    locale, language, speaker, quality = match.groups()
    stem = f"{language}/{locale}/{speaker}/{quality}/{name}"
    paths = []
    for file in (f"{stem}.onnx", f"{stem}.onnx.json"):
        kept = try_to_load_from_cache(REPOSITORY, file)
        paths.append(Path(kept if isinstance(kept, str) else _download(name, file)))
    return paths[0], paths[1]


def _download(name: str, file: str) -> str:
    from huggingface_hub import errors, hf_hub_download

    try:
        return hf_hub_download(REPOSITORY, file)
    except errors.RemoteEntryNotFoundError as error:
        raise InputError(f"{REPOSITORY} has no voice {name}. {_WAY_OUT}") from error
    except Exception as error:  # the hub passes on its HTTP library's errors as they are
        raise WorkError(
            f"could not download the voice {name} from {REPOSITORY} on Hugging Face "
            f"({type(error).__name__}). Check its name and the network. {_WAY_OUT}"
        ) from error


@cache
def _load(model: Path, settings: Path) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the largest sentence's memory for good
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        return PiperVoice(session, PiperConfig.from_dict(json.loads(settings.read_bytes())))
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise InputError(f"cannot load this Piper voice ({error}). {_WAY_OUT}", model) from error
