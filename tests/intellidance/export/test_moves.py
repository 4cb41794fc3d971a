import av
import numpy as np
import pytest
from PIL import Image

from intellidance.cli import main
from intellidance.export import moves
from intellidance.motion.steps.repertoire import movements


def seconds(clip):
    with av.open(clip) as container:
        return container.duration / av.time_base


def test_a_sub_movement_gives_a_sheet_of_changing_poses_and_a_clip(tmp_path, capsys):
    assert main(["moves", "Plié", "-o", str(tmp_path)]) == 0
    assert capsys.readouterr().out.split() == [str(tmp_path / f"plie.{e}") for e in ("mp4", "png")]
    sheet = np.asarray(Image.open(tmp_path / "plie.png"))
    assert (sheet[100:300, 33:242] != sheet[100:300, 660:869]).mean() > 0.05
    assert 0.4 < seconds(tmp_path / "plie.mp4") < 5


def test_a_range_of_a_capture_plays_for_its_own_length(tmp_path, shared_data):
    assert main(["moves", f"{shared_data}/bvh/cmu_05_11.bvh#1-2.5", "-o", str(tmp_path)]) == 0
    assert 1.5 < seconds(tmp_path / "cmu_05_11.mp4") <= 3  # with getting into it and out


@pytest.mark.parametrize(
    ("name", "message"), [("pirouete", "did you mean 'pirouette'"), ("absent.bvh", "cannot read")]
)
def test_a_wrong_name_is_refused_and_nothing_is_written(tmp_path, capsys, name, message):
    assert main(["moves", name, "-o", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_file_of_the_users_is_not_replaced(tmp_path):
    (tmp_path / "plie.png").write_text("mine")
    assert main(["moves", "plie", "-o", str(tmp_path)]) == 2
    assert (tmp_path / "plie.png").read_text() == "mine"


@pytest.mark.slow
def test_without_a_name_it_shows_the_whole_repertoire(tmp_path, monkeypatch):
    monkeypatch.setattr(moves, "QUALITY", moves.QUALITY._replace(width=128, height=72))
    assert main(["moves", "-o", str(tmp_path)]) == 0
    assert seconds(tmp_path / "repertoire.mp4") > 1.5 * len(movements())
