"""Draw one pose of each movement: `python docs/pictures/repertoire.py`."""

from pathlib import Path

import numpy as np
from PIL import Image

from intellidance.motion.cues import Dance
from intellidance.motion.perform import perform, phrase_seconds, step_peaks
from intellidance.motion.steps.repertoire import Movement, movements
from intellidance.stage.drawing.outlines import EARLIER
from intellidance.stage.sheets import stack, strip

COLUMNS = 6


def tile(name: str, movement: Movement, costume: int) -> Image.Image:
    """The peak of the middle step. A strip's margins leave room for a split leap."""
    dance = Dance(phrase_seconds(movement.steps), (0, 0), movement.steps)
    _, peak = step_peaks(dance)[1]
    pose, earlier = (perform([dance], np.array([peak - ago])) for ago in (0, EARLIER))
    return strip(pose, height=200, costumes=[costume], labels=[name], earlier=earlier)


def main() -> None:
    tiles = [tile(*named, costume) for costume, named in enumerate(movements().items())]
    by_column = [tile for column in range(COLUMNS) for tile in tiles[column::COLUMNS]]
    stack(by_column, COLUMNS).save(Path(__file__).with_suffix(".webp"), quality=88)


if __name__ == "__main__":
    main()
