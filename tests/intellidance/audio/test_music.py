from itertools import combinations, pairwise

import numpy as np
import pytest

from intellidance.audio.compose import Note, compose, cue, material
from intellidance.audio.harmony import lead
from intellidance.audio.instruments import play
from intellidance.audio.music import cues
from intellidance.audio.signal import RATE
from intellidance.motion.skeleton import BAR, COUNT
from intellidance.plan.programme import all_acts
from intellidance.timeline.events import Asked, Marked, Shared, Told

ACTS = [act.name for act in all_acts()]


@pytest.mark.parametrize("bars", [1, 2, 3, 5, 6, 7, 8, 13, 30])
def test_music_fills_the_film_on_the_count_and_ends_at_home(bars):
    notes = compose([("memory", bars), ("finale", bars)])
    end = 2 * bars * BAR
    assert max(note.start for note in notes) < end
    for bar in range(2 * bars):
        assert any(n.start <= bar * BAR + 1 < n.start + n.seconds for n in notes)
    assert all(n.start % (COUNT / 2) < 0.02 for n in notes if n.start < end - 2 * BAR)
    held = [n.pitch for n in notes if n.instrument == "strings" and n.start + n.seconds == end]
    tonic = material().acts["finale"].tonic
    assert {(pitch - tonic) % 12 for pitch in held} == {0, 4, 7} and (min(held) - tonic) % 12 == 0


def test_each_act_has_its_own_music():
    assert len({tuple(compose([(act, 12)])) for act in ACTS}) == len(ACTS)


@pytest.mark.parametrize("act", ACTS)
def test_voices_move_little_and_never_in_parallel_fifths_or_octaves(act):
    style, voicings = material().style(act), [(38, 57, 62, 66)]
    for phrase in 2 * style.form:
        for symbol in material().phrases[phrase].chords.split():
            voicings.append(lead(voicings[-1], style.key.chord(symbol)))
    for before, after in pairwise(voicings[1:]):
        moves = np.subtract(after, before)
        assert abs(moves[1:]).max() <= 7
        for i, j in combinations(range(4), 2):
            assert not (moves[i] == moves[j] != 0 and (after[j] - after[i]) % 12 in (0, 7))


def test_every_bar_of_a_tune_starts_on_a_note_of_its_chord():
    key = material().acts["crowd"].key
    for phrase in material().phrases.values():
        for tune in (phrase.melody, phrase.reply):
            for chord, bar in zip(phrase.chords.split(), tune.split("|"), strict=False):
                if (first := bar.strip().split(" ")[0].split(":")[0]).isdigit():
                    assert key.pitch(int(first)) % 12 in key.chord(chord).tones


def test_each_event_has_its_own_cue(beat):
    events = (
        Told(0, 1, True),
        Told(1, 1, False),
        Marked(2, 0, 1, 1, True),
        Marked(3, 0, -1, 1, True),
    )
    heard = cues(beat(5, events=(*events, Shared(4))))
    assert [int(at) for at, _ in heard] == [0, 1, 2, 3, 4]
    assert len({tuple(cue(name, "learning")) for _, name in heard}) == 5


def test_nothing_sounds_for_a_question_or_for_a_mark_that_is_only_worn(beat):
    assert cues(beat(5, events=(Asked(1), Marked(2, 0, 1, 1)))) == []


@pytest.mark.parametrize("instrument", ["piano", "harp", "bell", "strings"])
def test_instruments_are_in_tune_on_time_and_do_not_click(instrument):
    # The note crosses the join of two blocks, at 6.2 s.
    sound = np.concatenate(list(play([Note(5, 2, instrument, 69, 1)], 10)), axis=1)[0]
    assert len(sound) == 10 * RATE
    assert np.fft.rfftfreq(len(sound), 1 / RATE)[abs(np.fft.rfft(sound)).argmax()] == pytest.approx(
        440, rel=0.004
    )
    assert 5 <= np.argmax(abs(sound) > 1e-3) / RATE < 5.03
    frames = sound[round(5.1 * RATE) :].reshape(-1, 2400) * np.blackman(2400)
    above = abs(np.fft.rfft(frames))[:, 7300 // 20 :]
    assert above.max() < 1e-4 * abs(np.fft.rfft(frames)).max()
