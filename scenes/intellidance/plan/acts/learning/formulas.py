"""The perceptron's formula, grown piece by piece from what the class has just seen."""

from msgspec.structs import replace

from intellidance.plan import boxes
from intellidance.plan.pieces.bench import Bench
from intellidance.plan.pieces.lettering import fitted
from intellidance.plan.pieces.threads import PILLS, staggered
from intellidance.plan.props import CLASS_INKS, Text
from intellidance.plan.show import Show

_EQUALS, _Y, _SIZE = 800, 225, 68
_SUM, _KERNEL = "sum_i y_i", "K(x_i, x)"


def formulas(show: Show, before: int) -> None:
    bench = Bench(show)
    show.idea("learning.symbols")
    show.gesture(show.machine, "present", 0.5, 1.5)
    bench.dance(1)

    # A mark is an update.
    _piece(show, "left", "w", _EQUALS - 50, 0.3, align="right")
    _piece(show, "sign", "arrow.l", _EQUALS - 30, 0.3)
    _piece(show, "sum", "w + y x", _EQUALS + 56, 0.3)
    _gloss(show, "learning.gloss_update", 1.2)
    show.say("learning.update")

    # So the memory is a sum of the marked.
    at = show.say("learning.sum")
    _piece(show, "sign", "=", _EQUALS - 25, at)
    term = _piece(show, "sum", _SUM, _EQUALS + 56, at) + 10
    _piece(show, "term", "x_i", term, at, "shared")
    _gloss(show, "learning.gloss_sum", at)
    _over_the_marked(show, bench, before, "x_{}", at + 0.5)
    show.cut("learning.writing")

    # A score needs only dot products with them, and a kernel stands in for those.
    show.say("learning.dot")
    _piece(show, "left", "w dot x", _EQUALS - 50, 0.3, align="right")
    _piece(show, "term", "(x_i dot x)", term, 0.3, "shared")
    _gloss(show, "learning.gloss_dot", 0.3)
    _over_the_marked(show, bench, before, "x_{} dot x", 0.6)
    at = show.say("learning.swap") + 0.8
    score = fitted(Text(show.script.text("film.score"), (_EQUALS - 50, _Y), 48, "right"), 400)
    show.strike("left", at=at)
    show.put("left", score, at)
    _piece(show, "term", _KERNEL, term, at, "shared")
    _gloss(show, "learning.gloss_kernel", at)
    _over_the_marked(show, bench, before, "K(x_{}, x)", at + 0.3)
    show.cut("learning.rewriting", show.quiet + 0.5)
    show.strike("left", "sign", "sum", "term", "gloss", "named")
    _keep(show)


def _keep(show: Show) -> None:
    """The finished formula, small, under the headline."""
    word = fitted(Text(show.script.text("film.score"), (boxes.LEFT, 200), 30, "left"), 200)
    rest = Text(f"= {_SUM} {_KERNEL}", (boxes.box(word).right + 12, 200), 40, "left", formula=True)
    for text in (word, rest):
        show.put("formula", replace(text, ink="muted"))


def _piece(
    show: Show, group: str, source: str, x: float, at: float, ink: str = "text", align: str = "left"
) -> float:
    """Replace one piece of the formula. Returns its right edge."""
    text = replace(Text(source, (x, _Y), _SIZE, formula=True, ink=ink), align=align)
    show.strike(group, at=at)
    show.put(group, text, at)
    return boxes.box(text).right


def _gloss(show: Show, key: str, at: float) -> None:
    show.strike("gloss", at=at)
    text = Text(show.script.text(key), (_EQUALS + 130, _Y + 88), 30, ink="muted")
    show.put("gloss", fitted(text, 1500), at)


def _over_the_marked(show: Show, bench: Bench, before: int, pattern: str, at: float) -> None:
    """Each marked dancer's own term, over their head."""
    terms = []
    for example in bench.row:
        label, count = show.story.label(example), show.story.marks(example, before)
        sign = ("+" if label > 0 else "-") + (f"{count} " if count > 1 else "")
        source = sign + pattern.format(f"({show.casting.train.index(example) + 1})")
        place = bench.seat_x(example), PILLS + 20
        terms.append(Text(source, place, 44, formula=True, ink=CLASS_INKS[label]))
    show.strike("named", at=at)
    for term in staggered(terms):
        show.put("named", term, at)
