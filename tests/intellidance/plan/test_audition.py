"""The film of a reranking run. `test_truth` checks these runs' lines with all the others."""

import re

import pytest
from msgspec.structs import replace

from intellidance.audio.wording import sentences
from intellidance.lesson import gather
from intellidance.narration.script import narration
from intellidance.plan.layout import faults
from intellidance.study import examine
from intellidance.timeline.frame import FPS
from intellidance.timeline.screen import Text
from tests.support.auditions import AUDITIONS, GUM
from tests.support.films import auditioned, each_of, film, lecture
from tests.support.truth.checks import all_faults

# For each run, lines that must be used, and lines that must not.
OUTCOMES = {
    "attachments": ("other_pauses attachment mirrors votes first_count gained_idea", "first_mean"),
    "translations": ("lit tokens extra by_prior first_mean", "parse brackets votes"),
    "taggings": ("by_order averaged", "prior_counts rule_prior"),
    "bracketings": ("label phrase untested", "unseen chosen_to_show"),
    "ranked rows": ("columns spoiled lost_idea changed", "gained_idea"),
    "best first": ("flawless first_is_best level_idea", "round_first rule"),
    "near misses": ("improved tie", "rescued"),
    "twins": ("blank_strict none stopped", "blank converged"),
}


@pytest.mark.parametrize("name", each_of(OUTCOMES, ["attachments"]))
def test_the_script_follows_what_happened(name):
    said, unsaid = ({f"audition.{key}" for key in keys.split()} for keys in OUTCOMES[name])
    assert (said - film(name).keys, unsaid & film(name).keys) == (set(), set())


def test_a_voice_says_candidate_a_as_a_letter():
    spoken = (x for key, x in narration().items() if "audition." in key and x.voice != "text")
    for words in (words for line in spoken for words in line.wordings):
        text, count = re.subn("{(name|pick|rival|left|right|owner|other)}", "A", words)
        assert len(re.findall(r"\beigh\b", " ".join(sentences(text, True)))) == count, words


@pytest.mark.slow
@pytest.mark.parametrize("name", AUDITIONS)
def test_every_outcome_is_well_laid_out(name):
    assert faults(film(name).timeline) == []


@pytest.mark.parametrize("minutes", each_of([1, 3, 8], [1]))
def test_any_length_has_a_mistake_and_the_result(minutes):
    made = lecture(*auditioned("attachments"), minutes=minutes, voice="none")
    needed = "reranking", "round_first", "diamond_first", "charting", "voted_name"
    assert {f"audition.{key}" for key in needed} <= made.keys
    assert minutes == 1 or "likeness.kernel" in made.keys
    seconds = sum(beat.picture.frames for beat in made.timeline.beats) / FPS
    assert seconds == pytest.approx(60 * minutes, rel=0.1)
    assert all_faults(made) + faults(made.timeline) == []


def test_a_long_column_name_is_whole_or_cut_between_words(tmp_path):
    names = {"label": "adequacy_score", "prior": "translation_model_probability"}
    text = AUDITIONS["translations"][0].replace("quality\tbase", "\t".join(names.values()))
    (path := tmp_path / "lists.tsv").write_text(text)
    lesson = gather(path, group="id", minutes=3, **names)
    made = lecture(lesson, examine(lesson, say=lambda line: None))
    nodes = (node for beat in made.timeline.beats for node in beat.picture.screen)
    words = {word for node in nodes if isinstance(node, Text) for word in node.text.split()}
    assert "adequacy_score" in words
    assert {word for word in words if "…" in word} <= {"translation…", "translation_model…"}


@pytest.mark.slow
def test_real_parses_gain_and_their_film_is_true(shared_data):
    train, test = (shared_data / f"gum_nbest_{part}.tsv" for part in ("train", "test"))
    lesson = gather(train, test=test, voice="none", **GUM)
    trace = examine(lesson, say=lambda line: None)
    assert round(trace.end.first_quality, 3) == 0.829 and trace.end.chosen_quality >= 0.85
    made = lecture(lesson, trace)
    assert {"audition.attachment", "audition.mirrors", "audition.gained_idea"} <= made.keys
    assert all_faults(made) + faults(made.timeline) == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("correct 1", "correct 0"),
        ("[NP", "[VP"),
        ("Candidate B", "A · first choice"),
        ("0.9", "0.8"),
    ],
)
def test_the_checks_find_a_false_text(true, false):
    made = lecture(*auditioned("attachments"), minutes=1)

    def forged(beat):
        nodes = (
            replace(node, text=node.text.replace(true, false)) if isinstance(node, Text) else node
            for node in beat.picture.screen
        )
        return replace(beat, picture=replace(beat.picture, screen=tuple(nodes)))

    timeline = replace(made.timeline, beats=tuple(map(forged, made.timeline.beats)))
    assert all_faults(made._replace(timeline=timeline)) != []
