"""Cards show examples as they were written, under their true classes."""

from collections import Counter

from tests.support.truth.examples import bare, reads_as
from tests.support.truth.figures.reading import reader
from tests.support.truth.numbers import rounds_to
from tests.support.truth.rivals import is_bracketed
from tests.support.truth.sights import nearest

_HEADINGS = "film.marked", "film.now_marked", "film.marked_later", "film.labelled"


def is_card_of(card, example):
    face = [each for each in card.face if each.node.ink != "shared"]  # those are a tree's counts
    if example.is_row:
        return _is_row(face, example)
    words = bare("".join(each.text for each in face))
    if words == bare(example.text) or ("…" in words and words.strip("…") in bare(example.text)):
        return True
    if example.is_tree and {"[", "]", "\N{NO-BREAK SPACE}"} & set(words):
        return is_bracketed([each.text for each in face], example.item)
    return example.is_tree and _is_tree(face, example)


def _is_row(face, example):
    texts = [each.text for each in face]
    more = int(texts.pop().removeprefix("… + ").replace(",", "")) if len(texts) % 2 else 0
    if not all(map(example.has_cell, texts[::2], texts[1::2])):
        return False
    return len(texts) // 2 + more == len(example.cells)


def _is_tree(face, example):
    """Whole, folded, or one branch of it: its words are a stretch of the tree's, in any lines."""
    words = [each.text for each in face if each.node.ink == "text"]
    labels = [each.text for each in face if each.node.ink != "text" and each.text != example.text]
    own = example.item.words

    def is_stretch(first):
        left = Counter(words)
        for word in own[first : first + len(words)]:
            left[next((w for w in left if left[w] > 0 and reads_as(w, word)), None)] -= 1
        return not any(left.values())

    named = all(any(reads_as(text, label or "·") for label in example.labels) for text in labels)
    return bool(words) and named and any(map(is_stretch, range(len(own))))


def owners(at, card):
    """Several examples may read alike."""
    return [example for example in at.shown if is_card_of(card, at.example(example))]


@reader()
def cards(at, sight):
    for card in sight.cards:
        own = owners(at, card)
        assert own, f"no example that is shown reads {[each.text for each in card.face]}"
        yield from (each for each in card.face if each.node.ink != "shared")
        if card.badge:
            own = [example for example in own if at.run.labels[example] == card.badge.label]
            assert own, f"the shape on {card.heading.text!r} is of the other class"
            names = [
                wording.facts["name"]
                for wording in at.wordings(*_HEADINGS, "film.truth")
                if reads_as(card.heading.text, wording.text)
            ]
            assert at.classes[card.badge.label] in names or not names, card.heading.text
            if card.heading.text in at.words(*_HEADINGS):
                marks = at.marks(sight.time)
                is_marked = card.heading.text not in at.words("film.labelled")
                assert is_marked in [marks[example] > 0 for example in own], card.heading.text
                assert card.badge.hollow != is_marked


@reader("fragments.arriving")
def self_values(at, sight):
    sizes = {each.text: each.facts["size"] for each in at.wordings("fragments.itself")}
    for card, size in zip(sight.cards, (at.pair.share.self_a, at.pair.share.self_b), strict=False):
        if card.heading.text in sizes:
            assert rounds_to(size, sizes[card.heading.text]), card.heading.text
            yield card.heading


@reader("table.building table.filling")
def counts_in_trees(at, sight):
    for side, (card, example) in enumerate(zip(sight.cards, (at.pair.a, at.pair.b), strict=False)):
        nodes = [each for each in card.face if each.node.ink != "shared"]
        for tag in (each for each in card.face if each.node.ink == "shared"):
            near = [each.text for each in nodes if each.box.grown(20, 22).meets(tag.box)]
            assert any(
                rounds_to(cell.value, tag.text)
                and reads_as(name, example.labels[(cell.a, cell.b)[side]])
                for cell in at.pair.table.cells
                for name in near
            ), f"{tag.text} stands by {nearest(tag, nodes).text}"
            yield tag


@reader("fragments.hanging fragments.comparing")
def hanging_cells(at, sight):
    """Under each piece of a row, its column and its value. The first example's hang on the left."""
    for pin in {each.node.pin for each in sight.pinned} if at.pair.a.is_row else ():
        lines = [each for each in sight.pinned if each.node.pin == pin]
        row, shown = at.pair.a if pin.x < 0 else at.pair.b, " ".join(each.text for each in lines)
        for cell in shown.replace("\u200e", "").split(", "):
            name, _, value = cell.rpartition(" ")
            assert row.has_cell(name, value) or ("…" in cell and _starts_a_cell(row, cell)), shown
        yield from lines


def _starts_a_cell(row, shown):
    return any(reads_as(shown, f"{cell.name} {cell.value}") for cell in row.cells)
