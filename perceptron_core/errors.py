"""The two ways to fail that reach users as a message and not as a traceback."""

from pathlib import Path


class InputError(ValueError):
    """Bad input or usage. The command line exits with status 2."""

    def __init__(self, cause: str, file: Path | str | None = None, line: int | None = None) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = ", ".join(str(p) for p in (file, line and f"line {line}") if p)
        super().__init__(f"{place}: {cause}" if place else cause)


class WorkError(RuntimeError):
    """A trace failed its check, or the work failed. The command line exits with status 1."""
