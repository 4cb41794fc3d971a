"""Sequences: a shared run is lit token by token, and its gaps are dimmed steps that cost weight."""

from itertools import groupby, pairwise

from intellidance.plan.acts.fragments.duet import PIECES, Duet, Piece, Side, weight
from intellidance.plan.excerpts import tokens_of
from intellidance.plan.numbers import number
from intellidance.plan.pieces.naming import joined, part_name, spoken_name
from perceptron_core.explanation import Part

_CONTEXT = {"chars": 6, "words": 1, "exact": 1}  # tokens shown on either side of the pieces


class _Stretch:
    """A part's place in one example, as runs of tokens: each match alone, each gap as one."""

    def __init__(self, tokens: dict[int, str], positions: tuple[int, ...]) -> None:
        self.words = list(tokens.values())
        offset_of = {position: offset for offset, position in enumerate(tokens)}
        matched = sorted({offset_of[position] for position in positions})
        self.span = matched[-1] - matched[0] + 1
        stretch = range(matched[0], matched[-1] + 1)
        runs = [list(run) for _, run in groupby(stretch, lambda i: i if i in matched else None)]
        self.fits, self.gapped = len(runs) <= PIECES, self.span > len(matched)
        self.runs = runs[:PIECES]
        for step in (1, -1, 1, -1):
            edge = self.runs[-1][-1] + 1 if step > 0 else self.runs[0][0] - 1
            if len(self.runs) < 3 and 0 <= edge < len(self.words):
                self.runs.insert(len(self.runs) if step > 0 else 0, [edge])
        self.matches = [index for index, run in enumerate(self.runs) if run[0] in matched]
        self.gaps = [
            i for i, run in enumerate(self.runs) if run[0] in stretch and i not in self.matches
        ]

    def side(self, duet: Duet) -> Side:
        show = duet.show
        context = _CONTEXT[show.story.start.tokens or "words"]
        first, end = max(self.runs[0][0] - context, 0), self.runs[-1][-1] + 1 + context
        before, after = "… " * (first > 0), " …" * (end < len(self.words))
        pieces = [
            Piece(joined(show.story, words[:40]), tuple(map(show.vocabulary.token, words[:3])))
            for words in ([self.words[i] for i in run] for run in self.runs)
        ]
        cuts = first, self.runs[0][0], self.runs[-1][-1] + 1, end
        left, danced, right = (joined(show.story, self.words[i:j]) for i, j in pairwise(cuts))
        name = f"{before}{left} [{danced}] {right}{after}".strip() if left or right else danced
        return Side(name, pieces)


def tokens(duet: Duet, parts: list[Part]) -> list[Part]:
    show = duet.show
    a, b = map(tokens_of, duet.items)

    def stretches(part: Part) -> tuple[_Stretch, _Stretch]:
        return _Stretch(a, part.in_a), _Stretch(b, part.in_b)

    def appeal(part: Part) -> tuple[bool, bool, int, float]:
        both = stretches(part)
        return all(s.fits for s in both), any(s.gapped for s in both), part.size, weight(part)

    focus = max(parts, key=appeal)
    both, name = stretches(focus), part_name(show.story, focus)
    chain = [focus]
    while (parent := chain[0].parent) is not None:
        chain.insert(0, duet.explanation.parts[parent])

    # The excerpt splits into its steps, and the match lights up one token at a time.
    show.idea("fragments.tokens_idea")
    duet.split((both[0].side(duet), both[1].side(duet)), 0.5)
    if duet.depth:
        show.say("fragments.tokens")
    at = show.say(
        "fragments.run" if focus.size > 1 else "fragments.token",
        2.5,
        piece=spoken_name(show.story, focus),
    )
    for side, stretch in enumerate(both):
        for index in range(len(stretch.runs)):
            if index in stretch.matches:
                duet.light(side, index, at + 0.7 * stretch.matches.index(index))
            else:
                duet.dim(side, index, at)
    show.sound("shared", at)
    show.cut("fragments.lighting", at + 0.7 * focus.size + 1, None, piece=name)

    if duet.depth:
        _weigh(duet, both, chain)
    return chain[-3:]


def _weigh(duet: Duet, both: tuple[_Stretch, _Stretch], chain: list[Part]) -> None:
    """What this one occurrence weighs, and all of them together."""
    show, focus = duet.show, chain[-1]
    decay, name = show.story.decay("subsequence"), part_name(show.story, focus)
    gapped = decay and any(stretch.gapped for stretch in both)
    show.idea("fragments.gaps_idea" if gapped else "fragments.weight_idea")
    if decay:
        for side, stretch in enumerate(both):
            for index in stretch.gaps:
                duet.tag(side, index, show.script.text("fragments.gap"), "muted", 0.5)
        if decay < 1:
            spans = {"a": both[0].span, "b": both[1].span, "decay": f"{decay:g}"}
            once = number(decay ** (both[0].span + both[1].span))
            duet.work(show.script.text("fragments.spans", weight=once, **spans), 1)
        if (gapped or decay < 1) and show.first_time("gaps"):
            line = "free_gaps" if decay == 1 else "gaps" if gapped else "spread"
            show.say(f"fragments.{line}", decay=f"{decay:g}")
            show.cut("fragments.spanning", 4, None, piece=name)
    facts = {"piece": spoken_name(show.story, focus), "weight": number(weight(focus))}
    at = show.say("fragments.every", 0 if show.first_time("every") else 2, **facts)
    duet.work(show.script.text("fragments.all_matches", **facts), at + 0.5)
    show.cut("fragments.weighing", 4, None, **facts)
