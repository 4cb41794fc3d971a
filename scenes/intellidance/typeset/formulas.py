"""Our own mathematics, set by Typst. Typst runs code, so a user's text never comes here."""

from functools import cache
from io import BytesIO

import numpy as np
import svgelements as svg
import typst

from intellidance.typeset.pen import Outline, Pen

EM = 100  # points
# The dot before the formula is drawn first, and so shows where the baseline starts.
PAGE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {EM}pt)
#box(rect(width: 0.001pt, height: 0.001pt, fill: black))"""


def formula(source: str, size: float) -> tuple[Outline, float]:
    """The outline and the width of inline Typst maths, such as `sum_i y_i K(x_i, x)`."""
    points, width = _set(source)
    return points * size, width * size


@cache
def _set(source: str) -> tuple[Outline, float]:
    drawn = typst.compile(f"{PAGE}${source}$".encode(), format="svg", ignore_system_fonts=True)
    assert isinstance(drawn, bytes)
    page = svg.SVG.parse(BytesIO(drawn), ppi=72)
    dot, *paths = (element for element in page.elements() if isinstance(element, svg.Path))
    pen = Pen()
    for path in paths:
        _trace(_rule(path) if path.stroke.value is not None else path, pen)
    scale = page.viewbox.width / page.width / EM
    return (pen.outline() - dot.bbox()[::3]) * np.array([scale, -scale]), page.viewbox.width / EM


def _rule(stroke: svg.Path) -> svg.Path:
    """A fraction's or a root's bar, as a shape to fill."""
    left, y, right, _ = stroke.bbox()
    thick = stroke.implicit_stroke_width
    return svg.Path(svg.Rect(left, y - thick / 2, right - left, thick))


def _trace(path: svg.Path, pen: Pen) -> None:
    for segment in path.segments():
        match segment:
            case svg.Move():
                pen.moveTo(segment.end)
            case svg.CubicBezier():
                pen.curveTo(segment.control1, segment.control2, segment.end)
            case svg.QuadraticBezier():
                pen.qCurveTo(segment.control, segment.end)
            case _:
                pen.lineTo(segment.end)
