"""Draw the README's animation and stills: `python docs/pictures/readme.py`."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from intellidance.lesson import Lesson, gather
from intellidance.lesson.pair import read_pair
from intellidance.plan.compare import direct_comparison
from intellidance.planning import plan
from intellidance.render.frames import draw, still
from intellidance.study import study
from intellidance.timeline.beats import Beat, Timeline
from intellidance.timeline.frame import FPS
from perceptron_core.stored import verified_pair

HERE = Path(__file__).parent
SIZE, STEP, STILL = (832, 468), 2, (1280, 720)
TEXTS = "The soup was cold, and our waiter vanished.", "Our waiter brought the best soup in town."


def lecture(sample: str) -> Timeline:
    lesson = gather(sample)
    return plan(lesson, study(lesson))


def comparison(a: str, b: str, kernel: str) -> Timeline:
    pair = read_pair(a, b, kernel, "auto")
    record = verified_pair(pair.kernel, *pair.items, pair.texts, pair.tokenizer)
    return direct_comparison(record, pair.tokenizer == "chars", Lesson())


def last(timeline: Timeline, action: str) -> Beat:
    return [beat for beat in timeline.beats if beat.wordings[-1].key.startswith(action)][-1]


def stretch(beat: Beat, start: float, seconds: float) -> Iterator[Image.Image]:
    """From so many seconds into the beat."""
    frames = range(beat.picture.frames)[max(round(start * FPS), 0) :][: round(seconds * FPS) : STEP]
    return (canvas.image() for canvas in draw(beat.picture, frames, "dark", SIZE))


def main() -> None:
    moons = lecture("moons")
    leap = last(lecture("dances"), "fragments.hanging")
    rise, lift = last(moons, "dimensions.rising"), last(moons, "dimensions.plane_passing")
    likeness = last(comparison(*TEXTS, "ngram(length=2)"), "likeness.dancing")
    table = last(comparison("dance", "chance", "subsequence(length=5, decay=1)"), "table.working")
    for name, beat in {"likeness": likeness, "lift": lift, "table": table}.items():
        still(beat.picture, beat.still, "dark", STILL).save(HERE / f"{name}.webp", quality=88)

    first, *rest = (
        *stretch(leap, leap.still / FPS - 5, 5.5),
        *stretch(likeness, likeness.still / FPS - 1.5, 3.5),
        *stretch(rise, rise.picture.frames / FPS - 6.5, 5),
        *stretch(lift, 0, 3),
    )
    duration = 1000 * STEP // FPS
    first.save(
        HERE / "teaser.webp", save_all=True, append_images=rest, duration=duration, quality=60
    )


if __name__ == "__main__":
    main()
