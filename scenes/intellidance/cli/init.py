"""`intellidance init`"""

import os
import shlex
from pathlib import Path

import intellidance_assets
from intellidance.terminal import say
from perceptron_core.errors import InputError
from perceptron_core.wording import listed

_STARTER = Path(intellidance_assets.__file__).parent / "starter"


def init(folder: Path = Path(), /) -> None:
    """Start a lesson to edit: a lesson.toml, its data and a Manim scene.

    Parameters
    ----------
    folder
        Where to write them. Nothing there is overwritten.
    """
    files = {folder / file.stem: file for file in sorted(_STARTER.glob("*.in"))}
    if taken := [file.name for file in files if file.exists() or file.is_symlink()]:
        raise InputError(f"it already holds {listed(taken)}; choose another folder", folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, template in files.items():
            file.write_bytes(template.read_bytes())
    except OSError as error:
        raise InputError(f"cannot write in this folder: {error.strerror}", folder) from None
    say(f"Wrote {listed(file.name for file in files)} in {folder}")
    command = os.environ.get("INTELLIDANCE_COMMAND", "intellidance")  # `./run` gives its own name
    say(f"Next: {shlex.join([command, 'render', str(folder / 'lesson.toml')])} --quality draft")
