"""Finding a voice, refusing a malformed one, and keeping its libraries from reporting on us."""

import json
import os
import subprocess
import sys

import pytest

from intellidance.audio.speech import DEFAULT, Voices
from intellidance.audio.voice import Voice
from intellidance.timeline.beats import Line
from perceptron_core.errors import InputError, WorkError

SETTINGS = {
    "audio": {"sample_rate": 22050},
    "espeak": {"voice": "en"},
    "phoneme_id_map": {"_": [0], "^": [1], "$": [2]},
}
HELLO = Line("key", "user", "Hello.")

# It stops before either library loads with its switch unset, so a failure sends nothing.
SPEAK = """
import os, sys
SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}

def guard(event, about):
    if event == "import" and (switch := SWITCHES.get(about[0].partition(".")[0])):
        if os.environ.get(switch) != "1":
            os._exit(9)

sys.addaudithook(guard)
from intellidance.audio.voice import Voice
from huggingface_hub import constants
assert constants.HF_HUB_DISABLE_TELEMETRY
assert Voice(sys.argv[1]).say("Hello.").size and "onnxruntime" in sys.modules
"""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty cache of the hub, and no network."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    return tmp_path / "models--rhasspy--piper-voices"


@pytest.fixture
def real(piper):
    return Voice(DEFAULT.split(",")[0])


def refusal(model, store, capfd):
    with pytest.raises(InputError, match=r"v\.onnx.*--voice none") as raised:
        Voices(str(model), store).seconds(HELLO)
    assert "\n" not in str(raised.value) and not capfd.readouterr().err
    return raised.value


def test_a_failed_download_names_the_way_out(store, hub):
    with pytest.raises(WorkError, match="--voice none"):
        Voices(None, store)


def test_a_voice_stays_usable_offline_when_the_collection_moves_on(hub):
    older, newer = (hub / "snapshots" / (digit * 40) / "en/en_GB/cori/high" for digit in "12")
    for folder in older, newer:
        folder.mkdir(parents=True)
        (folder / "en_GB-cori-high.onnx").write_bytes(b"model")
    (older / "en_GB-cori-high.onnx.json").write_text(json.dumps(SETTINGS))
    (hub / "refs").mkdir()
    (hub / "refs" / "main").write_text("2" * 40)
    assert Voice("en_GB-cori-high").model.parent == older


@pytest.mark.parametrize(
    "text",
    [
        *("", "[]", "null", "{", "\xff", "[" * 100_000),
        json.dumps(SETTINGS | {"espeak": {"voice": 5}}),
        json.dumps(SETTINGS | {"audio": {"sample_rate": 0}}),
        json.dumps(SETTINGS | {"phoneme_id_map": {}}),
        json.dumps(SETTINGS | {"inference": {"length_scale": 1e9}}),
    ],
    ids=lambda text: text[-30:],
)
def test_malformed_settings_are_named(store, tmp_path, capfd, text):
    (tmp_path / "v.onnx").touch()
    (tmp_path / "v.onnx.json").write_text(text, "latin-1")
    assert refusal(tmp_path / "v.onnx", store, capfd).file == tmp_path / "v.onnx.json"


def test_a_damaged_model_is_named(store, tmp_path, capfd):
    (tmp_path / "v.onnx").write_bytes(b"not a model")
    (tmp_path / "v.onnx.json").write_text(json.dumps(SETTINGS))
    assert refusal(tmp_path / "v.onnx", store, capfd).file == tmp_path / "v.onnx"


@pytest.mark.parametrize(
    "change",
    [
        {"espeak": {"voice": "qq-nowhere"}},
        {"num_speakers": 3},
        {"phoneme_type": "morse"},
        {"phoneme_id_map": {chr(letter): [10**6] for letter in range(32, 0x2FF)}},
    ],
)
def test_settings_that_do_not_fit_the_model_are_named(real, store, tmp_path, capfd, change):
    (tmp_path / "v.onnx").symlink_to(real.model)
    settings = json.loads(real.settings.read_bytes()) | change
    (tmp_path / "v.onnx.json").write_text(json.dumps(settings))
    assert "cannot speak" in refusal(tmp_path / "v.onnx", store, capfd).cause


def test_speaking_starts_no_telemetry_and_stores_no_identifier(real, tmp_path):
    switches = {"ORT_DISABLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    command = [sys.executable, "-c", SPEAK, real.model]
    subprocess.run(command, env=os.environ | switches | home, check=True)
    assert not list(tmp_path.iterdir())
