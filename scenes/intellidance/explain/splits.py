"""How two dances are broken up to find one shared piece, and what that piece weighs."""

from itertools import combinations, groupby
from math import isclose, prod
from typing import Literal, NamedTuple

from intellidance.explain.exhibits import Exhibit
from intellidance.explain.likeness import likeness
from intellidance.explain.numbers import add_up, plainly, raised, written
from intellidance.explain.pair import Pair
from intellidance.explain.pieces import Places, SharedPiece, interest
from perceptron_core.trees import Tree

Role = Literal["shared", "gap", "elsewhere", "other"]  # "elsewhere": shared, but not this piece

CHUNKS = 3  # into which one dancer breaks
_STEPS = 3  # of a longer chunk, so many are danced


class Chunk(NamedTuple):
    """A stretch of one dance, which a copy of its dancer will do alone."""

    name: str
    places: Places
    role: Role


class Split(NamedTuple):
    level: Literal["tokens", "windows", "branches", "children", "columns"]
    piece: SharedPiece
    sides: tuple[list[Chunk], list[Chunk]]

    @property
    def lit(self) -> list[Places]:
        """In each example, the piece; of rows, all the columns that are matched."""
        shared = ([c for c in side if c.role == "shared"] for side in self.sides)
        columns = [tuple(place for chunk in side for place in chunk.places) for side in shared]
        return columns if self.level == "columns" and all(columns) else list(self.piece.lit)


def splits(pair: Pair) -> list[Split]:
    """From the whole downwards. A tree may be split twice; a pair that shares nothing, never."""
    a, b = pair.exhibits
    if a.values:
        reasons = likeness(pair).reasons
        sides = [
            [
                Chunk(
                    x.name_of(r.piece.lit[n]), r.piece.danced[n], "shared" if r.agrees else "other"
                )
                for r in reasons
            ]
            for n, x in enumerate(pair.exhibits)
        ]
        return [Split("columns", reasons[0].piece, (sides[0], sides[1]))] if reasons else []
    if not (pieces := pair.telling(8)):
        return []
    piece = max(pieces, key=lambda piece: _appeal(pair, piece))
    if not (piece.part and piece.part.form == "nodes"):
        runs = _runs(a, piece.danced[0]), _runs(b, piece.danced[1])
        if max(map(len, runs)) <= CHUNKS:
            return [
                _noted(pair, Split("tokens", piece, (_padded(a, runs[0]), _padded(b, runs[1]))))
            ]
        windows = _windows(a, piece.danced[0]), _windows(b, piece.danced[1])
        return [_noted(pair, Split("windows", piece, windows))]
    here = piece.part.in_a[0], piece.part.in_b[0]
    found = [Split("branches", piece, (_siblings(a, here[0]), _siblings(b, here[1])))]
    if pair.base.name == "tree" and piece.is_shape and len(below := children(pair, piece)) > 1:
        found.append(
            Split("children", piece, (_children(a, here[0], below), _children(b, here[1], below)))
        )
    return found


def _noted(pair: Pair, split: Split) -> Split:
    """A neighbour of the piece that is itself a shared piece must not pass for unshared."""
    labels = {piece.part.label for piece in pair.own_pieces if piece.part}

    def noted(side: int, chunk: Chunk) -> Chunk:
        tokens = tuple(pair.exhibits[side].tokens[place] for place in chunk.places)
        is_run = pair.base.name == "ngram" and pair.exhibits[1 - side].runs_of(tokens)
        counts = is_run and len(tokens) >= pair.base.parameters["min_length"]
        is_shared = chunk.role == "other" and (counts or tokens in labels)
        return chunk._replace(role="elsewhere") if is_shared else chunk

    left, right = ([noted(n, chunk) for chunk in side] for n, side in enumerate(split.sides))
    return split._replace(sides=(left, right))


def children(pair: Pair, piece: SharedPiece) -> list[SharedPiece | None]:
    """For each child of a shared node, the piece that its counterpart shares with it."""
    (a, b), part = (exhibit.item for exhibit in pair.exhibits), piece.part
    assert isinstance(a, Tree) and isinstance(b, Tree) and part
    by_nodes = {(p.part.in_a[0], p.part.in_b[0]): p for p in pair.own_pieces if p.part}
    aligned = zip(a.children[part.in_a[0]], b.children[part.in_b[0]], strict=False)
    return [by_nodes.get(nodes) for nodes in aligned]


class Spans(NamedTuple):
    """What one occurrence of a subsequence weighs."""

    a: int
    b: int
    decay: str
    power: str
    weight: str
    is_only: bool  # the piece has no other occurrence


def spans(pair: Pair, piece: SharedPiece) -> Spans | None:
    if pair.base.name != "subsequence" or pair.decay in (None, 1):
        return None
    a, b = (len(x.span(places)) for x, places in zip(pair.exhibits, piece.danced, strict=True))
    once = (pair.decay or 1) ** (a + b)
    return Spans(
        a, b, f"{pair.decay:g}", f"λ{raised(a + b)}", plainly(once, 3), isclose(once, piece.raw)
    )


class Fragment(NamedTuple):
    """A shared node with some of its children grown on."""

    grown: tuple[int, ...]  # which children
    names: list[str]
    weight: str


def fragments_at(pair: Pair, piece: SharedPiece) -> tuple[list[Fragment], str] | None:
    """Each choice of shared children, and their total; None unless they are few, and add up."""
    shared = {n: child for n, child in enumerate(children(pair, piece)[:CHUNKS]) if child}
    choices = [some for size in range(len(shared) + 1) for some in combinations(shared, size)]
    weights = [prod((pair.decay or 1) * shared[n].raw for n in some) for some in choices]
    shown = add_up(weights, piece.raw, True)
    if len(shared) not in (1, 2) or shown.rest or not isclose(sum(weights), piece.raw):
        return None
    found = [
        Fragment(some, [shared[n].brief for n in some], written(weight))
        for some, weight in zip(choices, shown.values, strict=True)
    ]
    return found, written(shown.total)


def _appeal(pair: Pair, piece: SharedPiece) -> tuple[bool, bool, float]:
    """Best is a piece with parts of its own; of a tree, a node with only some children shared."""
    exhibit = pair.exhibits[0]
    if not (piece.is_shape and pair.base.name == "tree"):
        return False, piece.size > 1, interest(piece, exhibit)
    below = children(pair, piece)
    return 1 < len(below) <= CHUNKS and any(below), piece.size < 4, interest(piece, exhibit)


def _chunk(exhibit: Exhibit, places: list[int], role: Role) -> Chunk:
    return Chunk(exhibit.name_of(places[:20]), tuple(places[:_STEPS]), role)


def _branch(exhibit: Exhibit, node: int, role: Role) -> Chunk:
    chunk, label = _chunk(exhibit, exhibit.words_below(node), role), exhibit.tree.labels[node]
    return chunk._replace(name=f"{label}: {chunk.name}") if chunk.places[1:] else chunk


def _runs(exhibit: Exhibit, matched: Places) -> list[Chunk]:
    """Each matched token alone, and each gap as one."""
    runs = groupby(exhibit.span(matched), lambda place: place if place in matched else None)
    return [_chunk(exhibit, list(run), "gap" if key is None else "shared") for key, run in runs]


def _padded(exhibit: Exhibit, chunks: list[Chunk]) -> list[Chunk]:
    places = exhibit.places
    before, after = places.index(chunks[0].places[0]) - 1, places.index(chunks[-1].places[-1]) + 1
    for at in (before, after, before - 1, after + 1):
        if len(chunks) < CHUNKS and 0 <= at < len(places):
            neighbour = _chunk(exhibit, [places[at]], "other")
            chunks = [neighbour, *chunks] if at < after else [*chunks, neighbour]
    return chunks


def _windows(exhibit: Exhibit, matched: Places) -> list[Chunk]:
    """The piece among those of its length that start just before and after it."""
    places, size = exhibit.places, len(matched)
    own = places.index(matched[0])
    first = max(min(own - 1, len(places) - size - CHUNKS + 1), 0)
    return [
        Chunk(exhibit.name_of(run), tuple(run[: 2 * _STEPS]), "shared" if at == own else "other")
        for at in range(first, first + CHUNKS)
        if len(run := matched if at == own else places[at : at + size]) == size
    ]


def _siblings(exhibit: Exhibit, node: int) -> list[Chunk]:
    tree = exhibit.tree
    while node and len(tree.children[tree.parents[node]]) == 1:
        node = tree.parents[node]
    row = tree.children[tree.parents[node]] if node else (node,)
    first = max(0, min(row.index(node) - 1, len(row) - CHUNKS))
    return [
        _branch(exhibit, each, "shared" if each == node else "other")
        for each in row[first : first + CHUNKS]
    ]


def _children(exhibit: Exhibit, node: int, below: list[SharedPiece | None]) -> list[Chunk]:
    tree = exhibit.tree
    return [
        _branch(exhibit, child, "shared" if piece else "other")
        for child, piece in zip(tree.children[node][:CHUNKS], below, strict=False)
    ]
