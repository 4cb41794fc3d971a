"""Draw the README's animation from the demo: `python docs/pictures/teaser.py`."""

from pathlib import Path

from intellidance.lesson import gather
from intellidance.pipeline import plan
from intellidance.render.frames import draw
from intellidance.study import study
from intellidance.timeline.frame import FPS

SIZE, STEP = (832, 468), 2


def main() -> None:
    lesson = gather("dances")
    beats = plan(lesson, study(lesson)).beats
    mistakes = (b for b in beats if b.notes.guess and b.notes.guess.guess != b.notes.guess.truth)
    step = next(beat for beat in mistakes if len(beat.notes.terms) > 2)
    split = [beat for beat in beats if beat.act == "fragments"][2]
    first, *rest = (
        canvas.image()
        for beat, since, until in ((step, 2, 7.8), (split, 1, 7))
        for canvas in draw(beat.picture, range(since * FPS, int(until * FPS), STEP), "dark", SIZE)
    )
    path = Path(__file__).with_suffix(".webp")
    first.save(path, save_all=True, append_images=rest, duration=1000 * STEP // FPS, quality=80)


if __name__ == "__main__":
    main()
