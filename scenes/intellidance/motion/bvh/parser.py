"""The BVH text format. (The bvhio package never returns from a file that is cut short.)

Exporters differ in case, in spacing, in the decimal mark and in what a joint may leave out.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from itertools import chain
from pathlib import Path

import numpy as np

from intellidance.motion.bvh.capture import Bone, Capture
from intellidance.motion.keyframes.keys import Array
from perceptron_core.errors import InputError

MAX_BYTES = 200_000_000
MAX_BONES = 2000  # end sites included
CHANNELS = {axis + kind for axis in "XYZ" for kind in ("position", "rotation", "scale")}

_HEADING_WORD = re.compile(r"(?i:frames|frame\s*time)\s*:|[{}]|[^\s{}]+")


def read(path: Path) -> Capture:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"a capture may be {MAX_BYTES // 10**6} MB at most", path)
        with path.open("rb") as file:
            wide = file.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
            with TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", "replace") as lines:
                return _Parser(lines, path).capture()
    except OSError as error:
        raise InputError(f"cannot read this capture: {error.strerror}", path) from None


class _Parser:
    def __init__(self, lines: Iterable[str], path: Path) -> None:
        self._path, self._line = path, 0
        self._lines = self._with_content(lines)
        self._words = (word for line in self._lines for word in _HEADING_WORD.findall(line))
        self._bones: list[Bone] = []
        self._width = 0

    def capture(self) -> Capture:
        self._expect("HIERARCHY")
        self._skeleton()
        self._expect("Frames:")
        count = int(self._number())
        self._expect("Frame Time:")
        if not 1e-4 <= (frame_time := self._number()) <= 1:
            raise self._fault("the frame time must be from 0.0001 to 1 second")
        if not self._width:
            raise self._fault("the skeleton has no channels")
        frames = (self._numbers(line, self._width) for line in self._lines)
        rows = np.fromiter(chain.from_iterable(frames), float).reshape(-1, self._width)
        if len(rows) < max(count - 1, 1):  # some exporters miscount by one
            raise self._fault(f"the file ends after {len(rows)} of {count} frames")
        return Capture(self._bones, rows, frame_time)

    def _skeleton(self) -> None:
        """Up to and including the word MOTION."""
        inside: list[int] = []  # the bones whose braces are open
        while True:
            match (word := self._word()).lower():
                case "root" if not inside:
                    inside.append(self._open(self._name(), -1))
                case "joint" if inside:
                    inside.append(self._open(self._name(), inside[-1]))
                case "end" | "endsite" | "end_site" if inside:
                    self._name()
                    inside.append(self._open("", inside[-1]))
                case "offset" if inside:
                    self._bones[inside[-1]].offset[:] = [self._number() for _ in "xyz"]
                case "channels" if inside:
                    self._channels(self._bones[inside[-1]].channels)
                case "}" if inside:
                    inside.pop()
                case "motion" if self._bones and not inside:
                    return
                case _:
                    wanted = "MOTION" if self._bones else "ROOT"
                    wanted = "OFFSET, CHANNELS, JOINT, End Site or }" if inside else wanted
                    raise self._fault(f"expected {wanted}, not {word[:20]!r}")

    def _open(self, name: str, parent: int) -> int:
        if len(self._bones) == MAX_BONES:
            raise self._fault(f"a skeleton may have {MAX_BONES} joints at most")
        self._bones.append(Bone(name, parent, np.zeros(3), {}))
        return len(self._bones) - 1

    def _name(self) -> str:
        words = []
        while (word := self._word()) != "{":
            if word == "OFFSET":
                raise self._fault("expected { before OFFSET")
            words.append(word)
        return " ".join(words)

    def _channels(self, channels: dict[str, int]) -> None:
        for _ in range(int(self._number())):
            if (channel := self._word().capitalize()) not in CHANNELS - set(channels):
                raise self._fault(f"{channel[:20]!r} is not a channel, or is repeated")
            channels[channel] = self._width
            self._width += 1

    def _expect(self, word: str) -> None:
        found = self._word()
        if "".join(found.lower().split()) != "".join(word.lower().split()):
            raise self._fault(f"a BVH file has {word} here, not {found[:20]!r}")

    def _word(self) -> str:
        if (word := next(self._words, None)) is None:
            raise self._fault("the file ends before its frames begin")
        return str(word)

    def _number(self) -> float:
        return float(self._numbers(self._word(), 1)[0])

    def _numbers(self, text: str, count: int) -> Array:
        try:
            numbers = np.array(text.replace(",", ".").split(), float)
        except ValueError:
            numbers = np.empty(0)
        if len(numbers) != count or not (np.abs(numbers) < 1e9).all():
            raise self._fault(f"expected {count} numbers" if count > 1 else "expected a number")
        return numbers

    def _with_content(self, lines: Iterable[str]) -> Iterator[str]:
        for self._line, line in enumerate(lines, 1):
            if (line := line.strip("\0\x1a").strip()) and not line.startswith(("#", "//")):
                yield line

    def _fault(self, cause: str) -> InputError:
        return InputError(cause, self._path, self._line or None)
