"""The lessons that come with IntelliDance."""

from pathlib import Path

import intellidance_assets

FOLDER = Path(intellidance_assets.__file__).parent / "samples"


def sample_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def find_sample(name: str) -> Path | None:
    return FOLDER / f"{name}.toml" if name in sample_names() else None


def is_public(*files: Path) -> bool:
    """Whether these are all files of the samples."""
    return all(file.resolve().parent == FOLDER.resolve() for file in files)
