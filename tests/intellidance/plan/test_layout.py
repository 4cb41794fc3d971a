import pytest
from msgspec.structs import replace

from intellidance.lesson import gather
from intellidance.motion.cues import Gesture
from intellidance.pipeline import plan
from intellidance.plan.director import direct
from intellidance.plan.layout import faults
from intellidance.plan.options import Direction
from intellidance.study import study
from intellidance.theme import load_theme
from intellidance.timeline.beats import Figure, Picture, Shot
from intellidance.timeline.screen import Text


def test_the_demo_is_well_laid_out(demo):
    assert faults(direct(demo, Direction(), captions=True)) == []


@pytest.mark.slow
@pytest.mark.parametrize("minutes", [1, 15])
def test_so_are_its_teaser_and_its_full_evening(demo, minutes):
    assert faults(direct(demo, Direction(minutes=minutes), captions=True)) == []


@pytest.mark.slow
def test_every_outcome_is_well_laid_out_with_long_class_names(trace):
    names = {
        "Spam": "Unsolicited commercial messages " * 3,
        "Ham": "Unsolicited commercial massage",
    }
    timeline = direct(trace, Direction(classes=names, title="A very long title " * 9))
    assert timeline.positive != timeline.negative
    assert faults(timeline) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["promoters.data", "sonar.csv", "trec_num_train.svmtk"])
def test_real_files_are_well_laid_out(shared_data, tmp_path, name):
    lesson = gather(shared_data / name, voice="none")
    assert faults(plan(lesson, study(lesson, tmp_path / "trace.jsonl"))) == []


def standing(x, lead=1.0):
    return Figure(costume=0, cues=(Gesture(4, (x, 0)),), lead=lead)


@pytest.mark.parametrize(
    ("figures", "props", "fault"),
    [
        ((), (Text("small", (900, 300), 20),), "too small"),
        ((), (Text("clipped", (1800, 300)),), "outside the margins"),
        ((), (Text("one", (900, 300)), Text("other", (920, 310))), "overlaps"),
        ((standing(0),), (Text("mask", (960, 550)),), "over a face"),
        ((standing(3),), (), "out of frame"),
        ((standing(0, lead=0.0),), (), "pops in"),
    ],
)
def test_the_check_finds_faults(demo, figures, props, fault):
    timeline = direct(demo, Direction(minutes=1))
    beat = replace(timeline.beats[0], picture=Picture(30, Shot(), figures, props))
    (found,) = faults(replace(timeline, beats=(beat,)))
    assert fault in found


def luminance(colour):
    channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_has_contrast_on_every_part_of_the_stage(demo, name):
    theme = load_theme(name)
    props = [p for beat in direct(demo, Direction()).beats for p in beat.picture.props]
    for ink in {prop.ink for prop in props if isinstance(prop, Text)}:
        for ground in (*theme.wall, *theme.floor, theme.inks["panel"]):
            dark, bright = sorted(luminance(c) + 0.05 for c in (theme.inks[ink], ground))
            assert bright / dark >= 4.5, (ink, ground)
