"""Classes from files' names, where each file is a class."""

import re
from collections.abc import Sequence
from pathlib import Path

from perceptron_core.errors import InputError
from perceptron_core.readers.files.archives import unpacked_name
from perceptron_core.wording import listed


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s_.-]+", name)


def file_classes(paths: Sequence[Path]) -> tuple[str, list[str]]:
    """What the names share, and what sets each apart: amp_pos and amp_neg, or a/x and b/x."""
    paths = list(map(unpacked_name, paths))
    if len(paths) == 1:
        return paths[0].stem, [paths[0].stem]
    for names in (
        [path.stem for path in paths],
        [path.name for path in paths],
        [path.resolve().parent.name for path in paths],
    ):
        words = [_words(name) for name in names]
        shared = [word for word in words[0] if all(word in others for others in words)]
        own = [" ".join(word for word in each if word not in shared) for each in words]
        own = [mine or name for mine, name in zip(own, names, strict=True)]
        if len(set(own)) == len(paths):
            return " ".join(shared), own
    return "", [str(path) for path in paths]


def class_of_test_file(path: Path, classes: list[str]) -> str:
    for name in path.name, path.resolve().parent.name:
        matches = [c for c in classes if set(_words(c)) <= set(_words(name))]
        matches = [c for c in matches if len(_words(c)) == max(len(_words(m)) for m in matches)]
        if len(matches) == 1:
            return matches[0]
    raise InputError(f"each file is a class, so its name must hold one of {listed(classes)}", path)
