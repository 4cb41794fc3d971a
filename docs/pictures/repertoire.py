"""Draw one pose of each movement: `python docs/pictures/repertoire.py`."""

from pathlib import Path

import numpy as np

from intellidance.motion.cues import Dance
from intellidance.motion.perform import perform, phrase_seconds, step_times
from intellidance.motion.repertoire import Movement, movements
from intellidance.motion.skeleton import Joint, Poses
from intellidance.stage.sheets import stack, strip

COLUMNS = 8


def climax(movement: Movement) -> Poses:
    """The pose, in the second half of the middle step, that is least like standing upright."""
    dance = Dance(phrase_seconds(movement.steps), (0, 0), movement.steps)
    _, start, end = step_times(dance)[1]
    poses = perform([dance], np.linspace((start + end) / 2, end - 0.15, 20))
    width = abs(poses[..., 0] - poses[:, [Joint.PELVIS], 0]).sum(axis=1)
    return poses[[width.argmax()]]


def main() -> None:
    named = list(movements().items())
    rows = [named[first : first + COLUMNS] for first in range(0, len(named), COLUMNS)]
    strips = [
        strip(
            np.concatenate([climax(movement) for _, movement in row]),
            height=150,
            costumes=range(COLUMNS * number, COLUMNS * (number + 1)),
            labels=[name for name, _ in row],
        )
        for number, row in enumerate(rows)
    ]
    stack(strips).save(Path(__file__).with_suffix(".webp"), quality=88)


if __name__ == "__main__":
    main()
