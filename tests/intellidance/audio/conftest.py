import wave

import numpy as np
import pytest

from intellidance.audio.speech import Voices
from intellidance.storage.store import Store
from intellidance.timeline.beats import Beat, Picture, Timeline
from intellidance.timeline.frame import FPS
from perceptron_core.errors import WorkError


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "cache")


@pytest.fixture(scope="session")
def piper(request, tmp_path_factory):
    """The default voices. Only the slow tests may download them."""
    from huggingface_hub import constants

    with pytest.MonkeyPatch.context() as patch:
        if not request.config.getoption("--slow"):
            patch.setattr(constants, "HF_HUB_OFFLINE", True)
        try:
            return Voices(None, Store(tmp_path_factory.mktemp("speech")))
        except WorkError:
            pytest.skip("the voices are not downloaded")


@pytest.fixture
def beat():
    def make(seconds, *speech, act="crowd", events=(), action="They dance."):
        picture = Picture(round(seconds * FPS))
        return Beat(
            act=act, idea="", action=action, picture=picture, still=0, speech=speech, events=events
        )

    return make


@pytest.fixture
def film():
    def make(*beats, title="A film"):
        return Timeline(
            title=title,
            positive="yes",
            negative="no",
            acts={beat.act: beat.act.title() for beat in beats},
            speakers={"machine": "Machine", "user": "User"},
            cast={},
            pair=None,
            beats=beats,
        )

    return make


@pytest.fixture
def wav(tmp_path):
    def write(name, samples, rate=22_050):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        return str(tmp_path / name)

    return write
