"""The BVH text format. (The bvhio package never returns from a file that is cut short.)"""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from intellidance.motion.bvh.capture import Array, Bone, Capture
from perceptron_core.errors import InputError

MAX_BYTES = 200_000_000
MAX_BONES = 1000
CHANNELS = {axis + kind for axis in "XYZ" for kind in ("position", "rotation")}


def read(path: Path) -> Capture:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"a capture may be {MAX_BYTES // 10**6} MB at most", path)
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return _Parser(file, path).capture()
    except OSError as error:
        raise InputError(f"cannot read this capture: {error.strerror}", path) from None


class _Parser:
    def __init__(self, lines: Iterable[str], path: Path) -> None:
        self._path, self._line = path, 0
        self._lines = self._split(lines)
        self._words = (word for words in self._lines for word in words)

    def capture(self) -> Capture:
        self._expect("HIERARCHY")
        bones = self._skeleton()
        self._expect("MOTION", "Frames:")
        count = max(2, int(self._number()))
        self._expect("Frame", "Time:")
        if not 1e-4 <= (frame_time := self._number()) <= 1:
            raise self._fault("the frame time must be from 0.0001 to 1 second")
        if not (width := sum(len(bone.channels) for bone in bones)):
            raise self._fault("the skeleton has no channels")
        frames = (self._numbers(words, width) for words in self._lines)
        rows = np.fromiter(chain.from_iterable(frames), float).reshape(-1, width)
        if len(rows) < count:
            raise self._fault(f"the file ends after {len(rows)} of {count} frames")
        return Capture(bones, rows, frame_time)

    def _skeleton(self) -> list[Bone]:
        self._expect("ROOT")
        bones, open_bones = [self._bone(-1, 0)], [0]
        while open_bones:
            match self._word():
                case "JOINT" if len(bones) == MAX_BONES:
                    raise self._fault(f"a skeleton may have {MAX_BONES} joints at most")
                case "JOINT":
                    column = sum(len(bone.channels) for bone in bones)
                    bones.append(self._bone(open_bones[-1], column))
                    open_bones.append(len(bones) - 1)
                case "End":
                    self._opening()
                    self._expect("}")
                case "}":
                    open_bones.pop()
                case other:
                    raise self._fault(f"expected JOINT, End Site or }}, not {other[:20]!r}")
        return bones

    def _bone(self, parent: int, column: int) -> Bone:
        name, offset = self._opening()
        self._expect("CHANNELS")
        channels: dict[str, int] = {}
        for i in range(int(self._number())):
            if (channel := self._word().capitalize()) not in CHANNELS - set(channels):
                raise self._fault(f"{channel[:20]!r} is not a channel, or is repeated")
            channels[channel] = column + i
        return Bone(name, parent, offset, channels)

    def _opening(self) -> tuple[str, Array]:
        name = " ".join(iter(self._word, "{"))
        self._expect("OFFSET")
        return name, np.array([self._number() for _ in "xyz"])

    def _expect(self, *words: str) -> None:
        for word in words:
            if (found := self._word()).lower() != word.lower():
                raise self._fault(f"a BVH file has {word} here, not {found[:20]!r}")

    def _word(self) -> str:
        if (word := next(self._words, None)) is None:
            raise self._fault("the file ends before its frames begin")
        return word

    def _number(self) -> float:
        return float(self._numbers([self._word()], 1)[0])

    def _numbers(self, words: list[str], count: int) -> Array:
        try:
            numbers = np.array(words, float)
        except ValueError:
            numbers = np.empty(0)
        if len(numbers) != count or not (np.abs(numbers) < 1e9).all():
            raise self._fault(f"expected {count} numbers" if count > 1 else "expected a number")
        return numbers

    def _split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        for self._line, line in enumerate(lines, 1):
            if words := line.split():
                yield words

    def _fault(self, cause: str) -> InputError:
        return InputError(cause, self._path, self._line or None)
