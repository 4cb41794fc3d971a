"""An example's card as the worksheet prints it: a text, a row, or the film's drawing of a tree."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from intellidance.explain.exhibits import Exhibit
from intellidance.export.briefs import told_apart, visible
from intellidance.plan.components.cards.tree import tree_face
from intellidance.timeline.frame import Box
from intellidance.timeline.screen import Stroke, Text
from intellidance.typeset.writing import runs_leftwards
from perceptron_core.examples import Vector

Printed = dict[str, Any]

_LETTERS = 140  # of a text, at most
_AROUND = 45  # letters on either side of a lit stretch
_COLUMNS, _NAME, _VALUE = 8, 28, 22
_TREE = 720, 360  # the room for it, in the film's pixels


def cards(exhibits: Sequence[Exhibit]) -> list[Printed]:
    texts = told_apart([exhibit.text for exhibit in exhibits], _LETTERS)
    return [
        row(x) if isinstance(x.item, Vector) else (x.is_tree and tree(x)) or _text(x, [text])
        for x, text in zip(exhibits, texts, strict=True)
    ]


def stretch(exhibit: Exhibit, places: Sequence[int]) -> Printed:
    """A run of tokens, lit in the text around it."""
    spans = [exhibit.spans[place] for place in places] or [(0, 0)]
    text, start, stop = exhibit.text, spans[0][0], spans[-1][1]
    first = max(start - _AROUND, 0)
    before = "…" * bool(first) + text[first:start]
    parts = visible(before, 2 * _AROUND), visible(text[start:stop], _LETTERS)
    return _text(exhibit, [*parts, visible(text[stop:], _AROUND)])


def row(exhibit: Exhibit, features: Sequence[int] = ()) -> Printed:
    """A row's card. A wide row keeps the columns with these features, and the first few others."""
    values = exhibit.values
    lit = [not set(value.features).isdisjoint(features) for value in values]
    ranked = sorted(range(len(values)), key=lambda n: not lit[n])[:_COLUMNS]
    sizes = accumulate(min(len(values[n].name + values[n].text), _NAME + _VALUE) for n in ranked)
    kept = sorted(
        n for n, size in zip(ranked, sizes, strict=True) if size < 1.5 * _LETTERS or lit[n]
    )
    names = told_apart([values[n].name for n in kept], _NAME)
    cells = [
        (name, visible(values[n].text, _VALUE), lit[n]) for name, n in zip(names, kept, strict=True)
    ]
    return {"kind": "row", "cells": cells, "more": len(values) - len(kept)}


def tree(exhibit: Exhibit) -> Printed | None:
    """A tree's card, or None if it cannot be folded to fit."""
    if not (face := tree_face(exhibit, *_TREE, ())):
        return None
    face.box = Box(0, 0, face.width, face.height)
    nodes = list(face.nodes())
    return {
        "kind": "tree",
        "size": (face.width, face.height),
        "labels": [(n.text, n.box.centre, n.size, n.ink) for n in nodes if isinstance(n, Text)],
        "edges": [edge for n in nodes if isinstance(n, Stroke) for edge in pairwise(n.points)],
    }


def _text(exhibit: Exhibit, parts: Sequence[str]) -> Printed:
    """Every second part is lit."""
    return {"kind": "text", "parts": parts, "leftwards": runs_leftwards(exhibit.text)}
