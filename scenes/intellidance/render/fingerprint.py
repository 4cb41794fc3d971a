"""All that shapes a clip besides its picture: drawing code and assets, fonts and libraries."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import intellidance_assets
import perceptron_core
from intellidance import typeset
from intellidance.storage.store import digest
from intellidance.timeline.beats import Picture
from intellidance.timeline.screen import Text

# What drawing imports or reads. A test fails if this list is too short or too long.
_CODE = (
    "motion", "stage", "timeline", "typeset", "theme.py",
    "render/clip.py", "render/frames.py", "render/keys.py", "render/quality.py", "render/raster",
)  # fmt: skip
_NEVER_DRAWS = (
    "motion/bindings.py", "motion/bvh", "motion/vocabulary.py", "stage/body.py", "stage/labels.py",
    "stage/manim_paths.py", "stage/sheets.py", "timeline/captions.py", "typeset/writing.py",
)  # fmt: skip
_ASSETS = "movements", "themes.toml"
_CORE = "lanes.py", "lanes_numba.py"
_LIBRARIES = (
    "av", "contourpy", "fontpkg-inter", "llvmlite", "numba", "numpy", "pillow",
    "python-bidi", "regex", "scipy", "svgelements", "typst", "uharfbuzz",
)  # fmt: skip


@cache
def fingerprint() -> dict[str, str]:
    """Each ingredient's version. Ours is a hash of the files, so that no edit goes unnoticed."""
    ours = {name: path.read_bytes() for name, path in drawing_files().items()}
    libraries = {name: version(name) for name in _LIBRARIES}
    return {"intellidance": digest(ours)[:16], **libraries}


def drawing_files() -> dict[str, Path]:
    """Our files that can change a clip, by names that are the same on every machine."""
    found = {}
    for root, parts in (
        (Path(__file__).parents[1], _CODE),
        (Path(intellidance_assets.__path__[0]), _ASSETS),
        (Path(perceptron_core.__path__[0]), _CORE),
    ):
        for part in parts:
            for path in (root / part, *(root / part).rglob("*")):
                if path.suffix in (".py", ".toml") and path.is_file():
                    found[path.relative_to(root.parent).as_posix()] = path
    spared = tuple(f"intellidance/{part}" for part in _NEVER_DRAWS)
    return {name: path for name, path in found.items() if not name.startswith(spared)}


def fonts(picture: Picture) -> list[str]:
    """A hash of each of the system's fonts that the picture's text falls back on."""
    texts = (node.text for node in picture.screen if isinstance(node, Text) and not node.formula)
    return [font for text in texts if not text.isascii() for font in _fonts_of(text)]


@cache
def _fonts_of(text: str) -> list[str]:
    return [_content(path) for path in typeset.fonts_used(text)]


@cache
def _content(path: Path) -> str:
    return digest(path.read_bytes())
