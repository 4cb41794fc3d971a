"""The sub-movements and movements that come with the program."""

import tomllib
import unicodedata
from functools import cache
from typing import NamedTuple

from intellidance.motion.cues import Step
from intellidance.motion.steps.notation import FOLDER, SubMovement, read_piece

FORMS = ("ballet", "modern")


class Movement(NamedTuple):
    form: str
    shape: str
    steps: tuple[Step, ...]


@cache
def piece(folder: str, name: str) -> SubMovement:
    file = FOLDER / folder / f"{name}.toml"
    return read_piece(file.read_text("utf-8"), str(file))


def sub_movement(name: str) -> SubMovement:
    return piece(forms()[plain(name)], plain(name))


def find(token: str) -> Step | None:
    """The sub-movement that the token names, whatever its accents and case."""
    return Step(sub_movement(token).name) if plain(token) in forms() else None


@cache
def forms() -> dict[str, str]:
    """The form of each sub-movement, by its name without accents."""
    files = {file.name: form for form in FORMS for file in (FOLDER / form).iterdir()}
    return {
        name.removesuffix(".toml"): files[name] for name in sorted(files) if name.endswith(".toml")
    }


def movements() -> dict[str, Movement]:
    listed = tomllib.loads((FOLDER / "movements.toml").read_text("utf-8"))
    return {
        name: Movement(form, entry["shape"], tuple(map(Step, entry["steps"])))
        for form in FORMS
        for name, entry in listed[form].items()
    }


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
