from itertools import combinations

import msgspec
import numpy as np
import pytest

from intellidance.motion import bvh
from intellidance.motion.cues import Dance, Step
from intellidance.motion.perform import perform, phrase_seconds
from intellidance.motion.skeleton import Joint
from intellidance.motion.vocabulary import Vocabulary
from perceptron_core.errors import InputError
from perceptron_core.examples import Vector
from perceptron_core.trees import Tree

WAVE = """counts = 2
[[keys]]
count = 0.6
legs = "easy"
arms = "hang"
[[keys]]
count = 1.6
arms = ["vee", { like = "hang", lift = 20 }]
"""


def seen(step):
    """The step as the audience sees it, through its second half."""
    seconds = phrase_seconds([step])
    poses = perform([Dance(seconds, (0, 0), (step,))], np.linspace(0.4, 0.95, 8) * seconds)
    return poses[..., :2]


def least_difference(steps):
    """Over all pairs, how far apart the most different joint gets."""
    return min(abs(a - b).max() for a, b in combinations(map(seen, steps), 2))


def test_four_letters_get_four_very_different_steps():
    vocabulary = Vocabulary([tuple("gattaca")], {})
    steps = vocabulary.phrase(tuple("acgta"))
    assert steps[0] == steps[4]
    assert least_difference(steps[:4]) > 0.5


def test_ten_thousand_words_get_steps_of_their_own():
    words = tuple(f"w{number:05}" for number in range(10_000))
    steps = Vocabulary([words], {}).phrase(words)
    assert len(set(steps)) == len(words)
    assert least_difference(steps[:150]) > 0.1
    alike = [step for step in steps if step.name == "plié"]
    assert least_difference(alike) > 0.05


def test_the_commonest_word_of_substance_gets_the_first_step_whatever_the_order_of_examples():
    items = [("rare", "soup", "the", "the", "!"), ("soup", "the", "end", "!", "!")]
    forwards, backwards = Vocabulary(items, {}), Vocabulary(items[::-1], {})
    assert forwards.token("soup") == Vocabulary([("only",)], {}).token("only")
    assert forwards.phrase(items[0]) == backwards.phrase(items[0])
    assert forwards.token("unseen") not in forwards.phrase(("rare", "the", "end"))


def test_a_token_that_names_a_sub_movement_dances_it():
    tree = Tree.parse("(jump (bend PLIE) (spring grand-jeté) (land x) (land plié))")
    first, leap, other, second = Vocabulary([tree], {}).phrase(tree)
    assert (first, leap) == (Step("plié"), Step("grand-jeté"))
    assert second.name == "plié" and len({first, leap, other, second}) == 4


def test_a_feature_is_a_gesture_sized_by_its_value_and_mirrored_by_its_sign():
    vector = Vector((8.0, 0.0, -2.0), indices=(0, 3, 7))
    vocabulary = Vocabulary([vector], {})
    assert vocabulary.phrase(vector) == (vocabulary.feature(0, 8), vocabulary.feature(7, -2))
    small, large, negative = (seen(vocabulary.feature(0, value)) for value in (1, 8, -8))
    assert large[:, Joint.R_TOE, 1].max() > small[:, Joint.R_TOE, 1].max() + 0.3
    np.testing.assert_allclose(negative[:, Joint.L_TOE], large[:, Joint.R_TOE] * [-1, 1], atol=0.03)


def test_the_terms_of_a_polynomial_all_look_different():
    vector = Vector((1.0, 1.0, 1.0))
    vocabulary = Vocabulary([vector], {})
    terms = [(), (0,), (1,), (0, 0), (0, 1), (0, 2), (1, 2), (0, 1, 2), (0, 0, 0)]
    assert least_difference([vocabulary.term(term, vector) for term in terms]) > 0.1


def test_a_bound_movement_travels_inside_its_step(tmp_path):
    file = tmp_path / "wave.toml"
    file.write_text(WAVE)
    sent = msgspec.json.encode(Vocabulary([("hi",)], {"hi": str(file)}).token("hi"))
    file.unlink()
    poses = seen(msgspec.json.decode(sent, type=Step))
    assert poses[-1, Joint.L_WRIST, 1] > 0.95 and poses[-1, Joint.R_WRIST, 1] < 0.6


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("count = 1.6", "count = ", "line 7"),
        ('"vee"', '"vea"', r"no arm position is called 'vea'.*keys\[1\]"),
        ("lift = 20", "lfit = 20", r"lfit.*keys\[1\]"),
        ("lift = 20", "lift = nan", r"lift.*keys\[1\]"),
        ("count = 1.6", "count = 0.6", r"later.*keys\[1\]"),
        ("count = 1.6", "count = 2", r"counts.*keys\[1\]"),
        ('legs = "easy"', "", r"legs.*keys\[0\]"),
        ('legs = "easy"', 'legs = "retire"', "foot on the floor"),
        ("counts = 2", 'counts = 2\nends = "air"', "air"),
    ],
)
def test_a_faulty_movement_file_is_named_with_the_place_of_the_fault(tmp_path, old, new, named):
    file = tmp_path / "wave.toml"
    file.write_text(WAVE.replace(old, new))
    with pytest.raises(InputError, match=f"wave.toml.*{named}"):
        Vocabulary([], {"hi": str(file)})


@pytest.mark.parametrize("target", ["absent.toml", "absent.bvh", "absent.bvh#soon"])
def test_a_binding_that_cannot_be_read_names_its_file(tmp_path, target):
    with pytest.raises(InputError, match="absent"):
        Vocabulary([], {"hi": str(tmp_path / target)})


@pytest.mark.parametrize("name", ["cmu_05_04", "cmu_05_16", "threejs_pirouette"])
def test_a_capture_plays_at_its_own_speed_between_other_steps(shared_data, name):
    file = shared_data / "bvh" / f"{name}.bvh"
    captured = bvh.load(file, 1, 3.5)
    steps = Step("plié"), Vocabulary([], {"x": f"{file}#1-3.5"}).token("x"), Step("arabesque")
    seconds = phrase_seconds(steps)
    poses = perform([Dance(seconds, (1, 0), steps)], np.arange(0, seconds, 1 / 30))
    played = poses[45 : 45 + len(captured)]
    np.testing.assert_allclose(played - played[:, :1], captured - captured[:, :1], atol=0.002)
    assert abs(poses[:, Joint.PELVIS, 0] - 1).max() < 0.38 and poses[..., 1].min() > -0.001
    jerk = [np.linalg.norm(np.diff(p, 2, axis=0), axis=-1).max() * 900 for p in (poses, captured)]
    assert jerk[0] < max(150, 1.1 * jerk[1])
