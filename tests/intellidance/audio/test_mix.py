import tracemalloc
from io import BytesIO

import av
import numpy as np
import pytest
from scipy.signal import resample_poly

from intellidance.audio.aac import m4a
from intellidance.audio.mix import mix
from intellidance.audio.music import Music
from intellidance.audio.signal import RATE, frame
from intellidance.audio.speech import Voices
from intellidance.audio.track import track
from intellidance.storage.store import Store
from intellidance.timeline.beats import Line, Spoken
from intellidance.timeline.events import Marked, Mood, Told
from intellidance.timeline.frame import FPS
from perceptron_core.errors import InputError


def decoded(sound):
    with av.open(BytesIO(sound)) as file:
        return np.concatenate([block.to_ndarray() for block in file.decode(audio=0)], axis=1)


def lufs(samples):
    """By FFmpeg's meter, not ours."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="fltp", layout="stereo")
    graph.link_nodes(source, graph.add("ebur128", "metadata=1"), graph.add("abuffersink"))
    graph.configure()
    graph.push(frame(samples.astype(np.float32), RATE))
    readings = [graph.pull().metadata for _ in range(samples.shape[1] * 10 // RATE - 1)]
    return float(readings[-1]["lavfi.r128.I"])


def true_peak(samples):
    return 20 * np.log10(abs(resample_poly(samples, 4, 1, axis=1)).max())


@pytest.fixture
def voices(store):
    return Voices("none", store)


@pytest.fixture
def line(wav):
    """Four seconds of bursts of noise: spikier than speech."""
    time = np.arange(4 * 22_050) / 22_050
    bursts = np.random.default_rng(0).normal(0, 0.1, len(time)) * np.cos(9 * time) ** 4
    return Line("key", "machine", "A line.", wav("line.wav", bursts))


@pytest.fixture
def timeline(beat, film, line):
    cues = tuple(Marked(1 + i / 10, i, 1, 1, pinned=True) for i in range(10))
    return film(beat(8, Spoken(line, 3, 4)), beat(8, Spoken(line, 0, 4), act="finale", events=cues))


@pytest.fixture
def tune(wav):
    """Shorter than the film, and a square wave, which overshoots when it is encoded."""
    return wav("tune.wav", 0.9 * np.sign(np.sin(np.arange(70_000) * 0.05)))


@pytest.mark.parametrize("music", [None, "none", "file"])
def test_the_track_meets_the_loudness_standard(timeline, voices, store, tune, music):
    sound = decoded(track(timeline, voices, Music(tune if music == "file" else music), store))
    assert lufs(sound) == pytest.approx(-16, abs=0.5)
    assert true_peak(sound) < -1


def test_music_alone_is_as_loud_as_a_film_with_speech(beat, film, voices, store):
    sound = decoded(track(film(beat(10)), voices, Music(), store))
    assert lufs(sound) == pytest.approx(-16, abs=0.5) and true_peak(sound) < -1


def test_no_voice_and_no_music_is_silence(beat, film, voices, store):
    timeline = film(beat(2, Spoken(Line("k", "user", "Hi."), 0, 1), events=(Told(0, 1, False),)))
    assert not decoded(track(timeline, voices, Music("none"), store)).any()


@pytest.mark.parametrize("own", [False, True])
def test_music_is_twenty_decibels_under_speech(beat, film, voices, line, tune, own):
    timeline = film(beat(14, Spoken(line, 6, 4)))
    sound = np.concatenate(list(mix(timeline, voices, Music(tune if own else None))), axis=1)
    said, under = voices.samples(line)[: 4 * RATE], sound[:, 6 * RATE : 10 * RATE]
    # The limiter varies the speech's gain, so it is fitted afresh every 5 ms.
    pieces, mixed = said.reshape(-1, 240), under.reshape(2, -1, 240)
    fit = (mixed.mean(axis=0) * pieces).sum(axis=1) / ((pieces**2).sum(axis=1) + 1e-3)
    speech = np.tile((fit[:, None] * pieces).ravel(), (2, 1))
    assert lufs(speech) - lufs(under - speech) == pytest.approx(20, abs=1.5)
    assert lufs(sound[:, : 5 * RATE]) > lufs(under - speech) + 8


def test_the_music_builds_and_rests_with_the_staging(beat, film, voices):
    beats = beat(8), beat(8, events=(Mood(0, "hushed"),)), beat(8, events=(Mood(0, "full"),))
    sound = np.concatenate(list(mix(film(*beats, beat(8)), voices, Music())), axis=1)
    plain, hushed, full = (lufs(sound[:, at * RATE :][:, : 4 * RATE]) for at in (2, 10, 18))
    assert hushed + 12 < plain < full - 3


def test_a_hush_is_heard_under_speech_too(beat, film, voices, line):
    def music_under_the_line(*events):
        timeline = film(beat(8), beat(8, Spoken(line, 2, 4), events=events))
        left, right = np.concatenate(list(mix(timeline, voices, Music())), axis=1)
        return (left - right)[10 * RATE : 14 * RATE].std()  # speech is alike in both channels

    assert music_under_the_line(Mood(0, "hushed")) < 0.5 * music_under_the_line()


def test_a_cue_sounds_when_its_event_happens(beat, film, voices, tune):
    plain, cued = (
        np.concatenate(list(mix(film(beat(4, events=events)), voices, Music(tune))), axis=1)[0]
        for events in ((), (Marked(1.5, 0, -1, 1, pinned=True),))
    )
    level = cued[:RATE] @ plain[:RATE] / (plain[:RATE] @ plain[:RATE])
    assert np.argmax(abs(cued - level * plain) > 0.01) / RATE == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize("seconds", [6.1, pytest.param(900, marks=pytest.mark.slow)])
def test_sound_keeps_time_with_the_picture_in_bounded_memory(
    beat, film, voices, store, line, seconds
):
    timeline = film(beat(seconds - 5), beat(5, Spoken(line, 0.5, 4)))
    tracemalloc.start()
    sound = track(timeline, voices, Music(), store)
    _, memory = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert memory < 200e6
    with av.open(BytesIO(sound)) as file:
        stream = file.streams.audio[0]
        assert abs(stream.duration * stream.time_base * FPS - timeline.frames) < 0.1
    ending = decoded(sound)[0, round((seconds - 5) * RATE) :][: 2 * RATE]
    match = np.correlate(ending, voices.samples(line)[: RATE // 20])
    assert match.argmax() == RATE // 2


def test_the_track_is_kept_until_something_heard_changes(beat, film, voices, store, line, wav):
    def entries(*beats, music="none"):
        track(film(*beats), voices, Music(music), store)
        return len(store.sizes())

    first = entries(beat(4, Spoken(line, 0, 4)))
    assert entries(beat(4, Spoken(line, 0, 4), action="Something else.")) == first
    assert entries(beat(4, Spoken(line, 0, 4)), music=None) == first + 2  # with its one stretch
    wav("line.wav", np.sin(np.arange(22_050)))
    assert entries(beat(4, Spoken(line, 0, 4))) == first + 5  # and the line


def test_an_edit_encodes_only_the_sound_near_it(beat, film, voices, store, line, tmp_path):
    def sound(start, store):
        beats = beat(8, Spoken(line, 1, 4)), beat(16), beat(8, Spoken(line, start, 4)), beat(8)
        return track(film(*beats), voices, Music(), store)

    before, entries = sound(1.5, store), len(store.sizes())
    assert before != sound(2, store) == sound(2, Store(tmp_path / "empty"))
    assert len(store.sizes()) == entries + 2  # one stretch of five, and the track


def test_no_seam_is_heard_between_stretches(store):
    time = np.arange(17 * RATE) / RATE
    tones = np.float32(0.3 * np.sin(2 * np.pi * np.c_[[441.3, 660.7]] * time))
    heard = decoded(m4a(iter(np.hsplit(tones, 17)), store))[:, : 17 * RATE]
    assert abs(heard - tones)[:, RATE:-RATE].max() < 0.01


def test_bad_music_is_refused_at_once(tmp_path, wav, tune):
    (tmp_path / "notes.mp3").write_text("la la la")
    (tmp_path / "list.ffconcat").write_text("ffconcat version 1.0\nfile tune.wav\n")
    for name in ("absent.mp3", "notes.mp3", "list.ffconcat", wav("blip.wav", np.ones(99)), "."):
        with pytest.raises(InputError) as refusal:
            Music(str(tmp_path / name))
        assert refusal.value.file == tmp_path / name
