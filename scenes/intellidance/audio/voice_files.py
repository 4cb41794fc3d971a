"""Where a voice's model and settings are. The network is used only if they are not here yet."""

import re
from pathlib import Path

from perceptron_core.errors import InputError, WorkError

REPOSITORY = "rhasspy/piper-voices"
WAY_OUT = "`--voice none` makes the film without speech, with captions in the picture"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")


def find(name: str) -> tuple[Path, Path]:
    """For a voice from Piper's collection, or an `.onnx` file."""
    if name.endswith(".onnx"):
        model = Path(name).expanduser()
        return model, Path(f"{model}.json")
    if not (match := _NAME.fullmatch(name)):
        raise InputError(
            f"{name!r} is neither a Piper voice's name, such as en_GB-cori-high, nor an .onnx "
            f"file. {WAY_OUT}"
        )
    locale, language, speaker, quality = match.groups()
    file = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
    return _downloaded(file) or (_download(name, file), _download(name, f"{file}.json"))


def _downloaded(file: str) -> tuple[Path, Path] | None:
    """In any revision. The hub's own lookup sees only the one that was downloaded from last."""
    from huggingface_hub import constants

    cache = Path(constants.HF_HUB_CACHE) / f"models--{REPOSITORY.replace('/', '--')}"
    pairs = [(each / file, each / f"{file}.json") for each in cache.glob("snapshots/*")]
    whole = [pair for pair in pairs if all(map(Path.is_file, pair))]
    return max(whole, key=lambda pair: pair[0].lstat().st_mtime_ns, default=None)


def _download(name: str, file: str) -> Path:
    from huggingface_hub import constants, errors, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True  # a program may have loaded the hub before us
    try:
        return Path(hf_hub_download(REPOSITORY, file))
    except errors.RemoteEntryNotFoundError as error:
        raise InputError(f"{REPOSITORY} has no voice {name}. {WAY_OUT}") from error
    except Exception as error:  # the hub passes on its HTTP library's errors as they are
        raise WorkError(
            f"could not download the voice {name} from {REPOSITORY} on Hugging Face "
            f"({type(error).__name__}). Check its name, the network, and that "
            f"{constants.HF_HUB_CACHE} can be written. {WAY_OUT}"
        ) from error
