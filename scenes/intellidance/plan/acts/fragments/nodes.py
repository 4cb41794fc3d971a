"""Trees: a phrase splits into movements, a movement into steps, and C is built back up."""

from intellidance.plan.acts.fragments.duet import PIECES, Duet, Piece, Side, weight
from intellidance.plan.acts.fragments.product import back_up
from intellidance.plan.numbers import number
from intellidance.plan.pieces.lettering import quoted
from intellidance.plan.pieces.naming import part_name
from perceptron_core.explanation import Part
from perceptron_core.trees import Tree

_STEPS = 3  # of a constituent's words, so many are danced
_WORDS = 40  # and more than so many could never be shown


def nodes(duet: Duet, parts: list[Part]) -> list[Part]:
    a, b = duet.items
    assert isinstance(a, Tree) and isinstance(b, Tree)
    trees, by_nodes = (a, b), {(part.in_a[0], part.in_b[0]): part for part in parts}

    def below(part: Part) -> list[Part | None]:
        pairs = zip(a.children[part.in_a[0]], b.children[part.in_b[0]], strict=False)
        return [by_nodes.get(pair) for pair in pairs]

    def appeal(part: Part) -> tuple[bool, bool, bool, bool, int, float]:
        """Best is a low node with a few children, of which some are shared and some not."""
        children = below(part)
        mixed = any(children) and not all(children)
        few, branches = len(children) <= PIECES, len(children) > 1
        return few, any(children), branches, mixed, -part.size, weight(part)

    focus = max(parts, key=appeal)
    here = focus.in_a[0], focus.in_b[0]
    aligned = duet.show.story.base_kernel[0] == "tree" and len(below(focus)) <= PIECES
    if focus.size == 1 or not aligned:
        _among_siblings(duet, trees, here, focus)
        return [focus]
    at = 0.0
    branches = all(len(t.children[t.parents[n]]) > 1 for t, n in zip(trees, here, strict=True))
    if duet.depth and all(here) and branches:
        _among_siblings(duet, trees, here, focus)
        at = duet.gather()
    children = below(focus)
    _into_steps(duet, trees, here, children, at)
    if duet.depth > 1:
        back_up(duet, focus, children)
    return [*filter(None, children), focus]


def _words(tree: Tree, node: int) -> list[str]:
    """In preorder, a subtree runs on until a node whose parent comes before it."""
    after = range(node + 1, len(tree.labels))
    end = next((n for n in after if tree.parents[n] < node), len(tree.labels))
    return [tree.labels[n] for n in range(node, end) if not tree.children[n]]


def _side(duet: Duet, tree: Tree, parent: int, children: tuple[int, ...]) -> Side:
    pieces = []
    for child in children:
        words = _words(tree, child)
        steps = tuple(map(duet.show.vocabulary.token, words[:_STEPS]))
        pieces.append(Piece(tree.labels[child], steps, " ".join(words[:_WORDS])))
    folded = len(children) < len(tree.children[parent])
    return Side(tree.labels[parent] + (" …" if folded else ""), pieces)


def _among_siblings(
    duet: Duet, trees: tuple[Tree, Tree], here: tuple[int, int], focus: Part
) -> None:
    """The level above: the shared node between its neighbours."""
    show, sides, places = duet.show, [], []
    for tree, node in zip(trees, here, strict=True):
        parent = max(tree.parents[node], 0)
        siblings = tree.children[parent] if node else (node,)
        first = max(0, min(siblings.index(node) - 1, len(siblings) - 3))
        sides.append(_side(duet, tree, parent, siblings[first : first + 3]))
        places.append(siblings.index(node) - first)
        # A dependency tree's nodes bear relations, but match by their words or tags.
        sides[-1].pieces[places[-1]] = sides[-1].pieces[places[-1]]._replace(name=focus.label[0])
    whole = all(tree.parents[node] <= 0 for tree, node in zip(trees, here, strict=True))
    show.idea("fragments.movements_idea")
    duet.split((sides[0], sides[1]), 0.5)
    show.say("fragments.movements" if whole else "fragments.branch")
    name = part_name(show.story, focus)
    at = show.say("fragments.both", 3.5, piece=quoted(name))
    same = sides[0].pieces[places[0]].steps == sides[1].pieces[places[1]].steps
    for side, place in enumerate(places):
        for index in range(len(sides[side].pieces)):
            if index == place:
                duet.light(side, index, at, unison=same)
            else:
                duet.dim(side, index, at)
    show.sound("shared", at)
    show.cut("fragments.splitting", at + 2, None, piece=name)


def _into_steps(
    duet: Duet,
    trees: tuple[Tree, Tree],
    here: tuple[int, int],
    children: list[Part | None],
    at: float,
) -> None:
    show = duet.show
    a, b = (_side(duet, tree, n, tree.children[n]) for tree, n in zip(trees, here, strict=True))
    show.idea("fragments.steps_idea", piece=a.name)
    duet.split((a, b), at)
    if duet.depth:
        at = show.say("fragments.steps", piece=quoted(a.name)) + 2.8
    alike = [a.pieces[i].steps == b.pieces[i].steps for i, part in enumerate(children) if part]
    line = "only_shape" if not alike else "matches" if all(alike) else "matches_in_shape"
    at = show.say(f"fragments.{line}", max(at, 2)) + 0.5
    for index, part in enumerate(children):
        for side in (0, 1):
            if part:
                duet.light(side, index, at, unison=a.pieces[index].steps == b.pieces[index].steps)
                duet.tag(side, index, f"C = {number(weight(part))}", "shared", at + 0.5)
                continue
            if any(children):
                duet.dim(side, index, at + 1.5)
            if _differ(trees, here, index):
                duet.tag(side, index, "C = 0", "muted", at + 1.5)
    show.sound("shared", at)
    show.cut("fragments.matching", at + 3, None, piece=a.name, shared=sum(map(bool, children)))


def _differ(trees: tuple[Tree, Tree], here: tuple[int, int], index: int) -> bool:
    """Whether two children surely share nothing, and are not just among the parts left out."""
    a, b = (
        [tree.labels[n] for n in tree.children[tree.children[node][index]]]
        for tree, node in zip(trees, here, strict=True)
    )
    return a != b or not a
