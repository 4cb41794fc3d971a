"""Text and formulas as outlines. Sizes are ems in pixels; y is up from the left of the baseline."""

from intellidance.typeset.formulas import formula
from intellidance.typeset.text import (
    extents,
    fit,
    fit_ends,
    fonts_used,
    missing,
    outline,
    require_fonts,
    width,
    wrap,
)

__all__ = [
    "extents",
    "fit",
    "fit_ends",
    "fonts_used",
    "formula",
    "missing",
    "outline",
    "require_fonts",
    "width",
    "wrap",
]
