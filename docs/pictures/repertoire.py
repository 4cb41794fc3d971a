"""Draw one pose of each movement: `python docs/pictures/repertoire.py`."""

from pathlib import Path

import numpy as np

from intellidance.motion.cues import Dance
from intellidance.motion.perform import perform, phrase_seconds, step_times
from intellidance.motion.skeleton import Joint, Poses
from intellidance.motion.steps.repertoire import Movement, movements
from intellidance.stage.sheets import stack, strip

COLUMNS = 6
WIDEST = 1.2  # body heights that a tile holds


def climax(movement: Movement) -> Poses:
    """The pose, in the second half of the middle step, that is widest and has the highest feet."""
    dance = Dance(phrase_seconds(movement.steps), (0, 0), movement.steps)
    _, start, end = step_times(dance)[1]
    poses = perform([dance], np.linspace((start + end) / 2, end - 0.15, 20))
    width = abs(poses[..., 0] - poses[:, [Joint.PELVIS], 0]).sum(axis=1)
    lift = poses[:, [Joint.L_TOE, Joint.R_TOE], 1].sum(axis=1)
    fits = np.ptp(poses[..., 0], axis=1) < WIDEST
    return poses[[((width + 6 * lift) * fits).argmax()]]


def main() -> None:
    # A strip to each pose, as a strip's margins leave room for a split leap and its cells do not.
    tiles = [
        strip(climax(movement), height=160, costumes=[number], labels=[name])
        for number, (name, movement) in enumerate(movements().items())
    ]
    by_column = [tile for column in range(COLUMNS) for tile in tiles[column::COLUMNS]]
    stack(by_column, COLUMNS).save(Path(__file__).with_suffix(".webp"), quality=88)


if __name__ == "__main__":
    main()
