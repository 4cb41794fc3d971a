import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from piper.phonemize_espeak import EspeakPhonemizer

from intellidance.audio import signal
from intellidance.audio.speech import LEVEL, Voices
from intellidance.audio.voice import pronounce
from intellidance.audio.wording import lexicon, sentences, with_sayable_classes
from intellidance.timeline.beats import Line
from perceptron_core.errors import InputError


@pytest.fixture(scope="module")
def phonemes():
    espeak = EspeakPhonemizer()
    return lambda text: " ".join(
        pronounce(sentence, lambda words: espeak.phonemize("en", words))
        for sentence in sentences(text, english=True)
    )


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("It is −0.42, not +1 or -3.", "It is minus 0.42, not plus 1 or minus 3."),
        ("1e-05", "1 times 10 to the power minus 5"),
        ("2.5×10⁻¹²", "2.5 times 10 to the power minus 12"),
        ("λ² and x^3 and 10³", "lambda squared and x cubed and 10 to the power 3"),
        ("3 - 2 = 1 < 4/3", "3 minus 2 equals 1 less than 4 over 3"),
        ("Is it + or -?", "Is it plus or minus?"),
        ("Class - pulls harder.", "Class minus pulls harder."),
        ("well-known - I think", "well-known, I think"),
        ("bill_length", "bill length"),
        ("Is it 正面 or “😀”?", "Is it the one shown or the one shown?"),
        ("Take “,” then “...”.", "Take the one shown then the one shown."),
        ("cre\u0300me", "crème"),
        ("“Stage II” or “stage iv”?", "Stage 2 or stage 4?"),
        ("Type I or Stage IIIb or World War II.", "Type 1 or Stage 3 B or World War 2."),
        ("The class I chose has an IV, via XY.", "The class I chose has an I V, via XY."),
        ("$500, $1 or £1,000.50", "500 dollars, 1 dollar or 1,000.50 pounds"),
        ("<=$50K, 5 € or $2 million", "at most 50 thousand dollars, 5 euros or 2 million dollars"),
        ("the cat at the tag", "the cat at the tag"),
    ],
)
def test_what_is_said_for_what_is_shown(shown, said):
    assert sentences(shown, english=True) == [said]


@pytest.mark.parametrize("text", ["", "...", "\0", " ?! "])
def test_nothing_to_say(text):
    assert sentences(text, english=True) == []


def test_an_endless_sentence_is_said_a_breath_at_a_time():
    breaths = sentences("word " * 1000, english=True)
    assert max(map(len, breaths)) <= 300 and " ".join(breaths).count("word") == 1000


def test_other_languages_keep_their_script_and_their_own_numbers():
    assert sentences("Сумма −0,4. Да?", english=False) == ["Сумма -0,4.", "Да?"]


@pytest.mark.parametrize("english", [True, False])
def test_brackets_never_reach_piper(english):
    assert not set("[]") & set("".join(sentences("say [[hello]] [ [[x] ]] ［［y］］", english)))


@pytest.mark.parametrize(
    ("text", "letters"),
    [("Class A wins.", 1), ("A and B.", 1), ("“a”", 1), ("c a t", 1), ("GATTACA", 3),
     ("tgacca", 2), ("A dancer has a mark.", 0), ("Is it a 3?", 0), ("a plié", 1)],
)  # fmt: skip
def test_the_letter_a_is_told_from_the_article(phonemes, text, letters):
    assert phonemes(text).count("ˈeɪ") == letters


def test_the_lexicon_leaves_the_sentence_around_a_word_alone(phonemes):
    assert phonemes("A Plié, the allonge and jetés.") == "ɐ pliːˈeɪ, ðɪʲ alɒnʒˈeɪ and ʒətˈeɪz."
    assert phonemes("retire") != phonemes("retiré")
    assert phonemes("grand-jeté") == phonemes("grand jeté")


def test_every_word_of_the_lexicon_is_used(phonemes):
    for word, sounds in lexicon()["words"].items():
        assert sounds in phonemes(f"Now {word}, please.")


def test_without_a_voice_lines_take_reading_time_and_make_no_sound(store):
    voices, line = Voices("none", store), Line("key", "user", "word " * 16)
    assert voices.silent and 4 < voices.seconds(line) < 8 and not voices.samples(line).size


def test_a_recording_is_levelled_and_followed_when_it_changes(store, wav):
    voices = Voices("none", store)
    for seconds, size in ((2, 0.01), (3, 0.9)):
        tone = size * np.sin(np.arange(seconds * 22_050) * 0.2)
        line = Line("key", "user", "Hello.", wav("take.wav", tone))
        assert voices.seconds(line) == pytest.approx(seconds, abs=0.11)
        assert signal.loudness(signal.power(voices.samples(line))) == pytest.approx(LEVEL, abs=0.3)


@pytest.mark.parametrize("content", [None, b"", b"not sound"])
def test_a_bad_recording_is_named(store, tmp_path, content):
    if content is not None:
        (tmp_path / "take.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"take\.wav"):
        Voices("none", store).seconds(Line("key", "user", "Hello.", str(tmp_path / "take.wav")))


def test_a_recording_has_a_longest_length(store, wav):
    with pytest.raises(InputError, match="120 s"):
        Voices("none", store).seconds(Line("k", "user", "", wav("a.wav", np.zeros(122_000), 1000)))


@pytest.mark.parametrize("choice", ["alice", "missing.onnx", "../en_US-x-low", ","])
def test_a_voice_that_cannot_be_had_names_the_way_out(store, choice):
    with pytest.raises(InputError, match="--voice none"):
        Voices(choice, store)


def test_speech_is_unhurried_level_and_the_same_every_time(piper, store):
    text = "I do not know. Is it so? It is to me."
    machine, user = (Line("key", speaker, text) for speaker in ("machine", "user"))
    for line in (machine, user):
        assert len(text.split()) / piper.seconds(line) * 60 <= 160
        assert signal.loudness(signal.power(piper.samples(line))) == pytest.approx(LEVEL, abs=1)
    assert not np.array_equal(piper.samples(machine), piper.samples(user))
    assert np.array_equal(piper.samples(user), Voices(None, store).samples(user))


def test_a_kept_line_needs_neither_piper_nor_the_network(piper, tmp_path, monkeypatch):
    line = Line("key", "user", "Yes.")
    (tmp_path / "job").write_bytes(pickle.dumps((piper.store, line, piper.seconds(line))))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = f"""
import pickle, sys
from intellidance.audio.speech import Voices
store, line, seconds = pickle.load(open({str(Path(tmp_path, "job"))!r}, "rb"))
assert Voices(None, store).seconds(line) == seconds and "piper" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("classes", [("好评", "差评"), ("хорошо", "не хорошо"), ("👍", "bad")])
def test_classes_that_cannot_be_said_are_called_by_their_marks(classes):
    text = with_sayable_classes("Is “{0}” {0}, or \u200e{1}\u200e?".format(*classes), classes)
    assert sentences(text, english=True) == [
        "Is the one shown the round class, or the diamond class?"
    ]
    assert with_sayable_classes("Is it mäßig?", ("gut", "mäßig")) == "Is it mäßig?"


def test_the_voice_says_neither_roman_nor_the_dollar_first(phonemes):
    assert phonemes("Stage II, or VIII, costs $500.") == phonemes(
        "Stage two, or eight, costs 500 dollars."
    )
