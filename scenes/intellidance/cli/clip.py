"""`intellidance clip`"""

from pathlib import Path

from intellidance.cli.flags import Output
from intellidance.terminal import say


def clip(film: Path, when: str, /, *, output: Output, width: int | None = None) -> None:
    """Cut a range, an act or a still out of a finished film, for your own slides.

    Parameters
    ----------
    film
        The folder that a film was rendered into, or the film itself.
    when
        A range such as `1:20-1:40`, an act such as `fragments`, or for a still one time.
    output
        The file to write: .mp4, .gif, .webp, or .png for a still.
    width
        In pixels. By default the film's, and at most 960 for a GIF or WebP.
    """
    from intellidance.export.cutting import write_clip
    from intellidance.timeline.frame import FPS

    frames = len(write_clip(film, when, output, width))
    length = f"{frames / FPS:.4g} s, " * (frames > 1)
    say(f"Wrote {output}: {length}{output.stat().st_size / 10**6:.1f} MB.")
