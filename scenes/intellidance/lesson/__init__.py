"""Everything that a film depends on: the data and every option, from flags or a lesson.toml."""

from intellidance.lesson.gathering import gather
from intellidance.lesson.options import Casting, Lesson

__all__ = ["Casting", "Lesson", "gather"]
