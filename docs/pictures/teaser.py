"""Draw the README's animation from the demo: `python docs/pictures/teaser.py`."""

from pathlib import Path

from intellidance.lesson import gather
from intellidance.planning import plan
from intellidance.render.frames import draw
from intellidance.study import study
from intellidance.timeline.events import Shared
from intellidance.timeline.frame import FPS

SIZE, STEP = (832, 468), 2
FRAMES = 6 * FPS  # at the end of each beat


def main() -> None:
    lesson = gather("dances")
    beats = plan(lesson, study(lesson)).beats
    shared = [beat for beat in beats if any(isinstance(event, Shared) for event in beat.events)]
    duet, split = (next(b for b in shared if b.act == act) for act in ("learning", "fragments"))
    first, *rest = (
        canvas.image()
        for beat in (duet, split)
        for canvas in draw(beat.picture, range(beat.picture.frames)[-FRAMES::STEP], "dark", SIZE)
    )
    path = Path(__file__).with_suffix(".webp")
    first.save(path, save_all=True, append_images=rest, duration=1000 * STEP // FPS, quality=80)


if __name__ == "__main__":
    main()
