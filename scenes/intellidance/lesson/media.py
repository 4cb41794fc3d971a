"""The recordings and images that a lesson names."""

from pathlib import Path

from intellidance.lesson.options import Lesson
from perceptron_core.errors import InputError
from perceptron_core.wording import quoted


def check_media(lesson: Lesson) -> None:
    """Before the slow work: that each recording is there, and that each image can be read."""
    recordings = [(key, Path(path)) for key, path in lesson.recordings.items()]
    lines = (said for own in lesson.interludes for said in own.say)
    recordings += ((said.words, said.recording) for said in lines if said.recording)
    for what, path in recordings:
        if not path.is_file():
            raise InputError(f"there is no such recording for {quoted(what)}", path)
    for image in filter(None, (lesson.logo, *(own.image for own in lesson.interludes))):
        from intellidance.artwork import read_image  # most lessons have none

        read_image(image)
