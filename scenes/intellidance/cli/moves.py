"""`intellidance moves`"""

from pathlib import Path

from intellidance.cli.flags import Output
from intellidance.terminal import say


def moves(name: str | None = None, /, *, output: Output = Path("out")) -> None:
    """Draw a movement as a labelled pose sheet and a short clip.

    Parameters
    ----------
    name
        A movement or sub-movement, a movement file, or a capture such as `leap.bvh#1.5-3`.
        Without it, the whole repertoire.
    output
        The folder to write into.
    """
    from intellidance.export.moves import write_moves

    for path in write_moves(name, output):
        say(str(path))
