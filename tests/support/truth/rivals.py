"""What happened in a reranking run and in each of its auditions, counted afresh."""

import re
from collections import Counter
from functools import cache, cached_property
from math import inf
from statistics import fmean

from perceptron_core.trace import events as ev
from perceptron_core.trace import reranking
from tests.support.truth.examples import bare


class Contest:
    def __init__(self, trace):
        self.trace, self.learner, self.steps = trace, trace.start.learner, trace.picks
        self.quality = [each.quality for each in trace.examples]
        self.groups = {}
        for each in trace.examples:
            self.groups.setdefault(each.group, []).append(each.id)
        self.train = len({each.group for each in trace.examples if each.split == "train"})
        self.test = len(self.groups) - self.train
        self.mistakes = [each for each in self.steps if not self.is_best(each.example)]
        self.epochs = self.steps[-1].epoch
        self.converged = all(each.epoch < self.epochs for each in self.mistakes)
        self.lives = [each.lived for each in trace.all(ev.Hypothesis) if each.lived]
        self.labels = Counter({mark.example: mark.label for mark in trace.all(ev.Mark)})
        picks = trace.verdicts.items()
        self.chosen = {
            "first": [self.groups[group][0] for group, _ in picks],
            "chosen": [pick for _, pick in picks],
            "best": [self.best(group) for group, _ in picks],
        }

    def best(self, group):
        return max(self.groups[group], key=self.quality.__getitem__)

    def is_best(self, example):
        return self.quality[example] == self.quality[self.best(self.trace.examples[example].group)]

    def marks(self, before=inf):
        made = (each for each in self.mistakes if each.step < before)
        return Counter(x for each in made for x in (self.best(each.group), each.example))

    def mean(self, which):
        return fmean(self.quality[example] for example in self.chosen[which])

    def right(self, which):
        return sum(map(self.is_best, self.chosen[which]))

    def changed(self, sign):
        both = zip(self.chosen["chosen"], self.chosen["first"], strict=True)
        gains = (self.quality[pick] - self.quality[first] for pick, first in both)
        return sum((gain > 0) - (gain < 0) == sign for gain in gains)


class Round:
    """One audition, as an `Auditioning` event names it."""

    def __init__(self, contest, group, step, examples):
        trace, self.contest, self.step = contest.trace, contest, step
        self.members, self.ids = contest.groups[group], dict(zip("ABCD", examples, strict=False))
        assert set(examples) <= set(self.members)
        self.letters = {example: letter for letter, example in self.ids.items()}
        self.first, self.best = self.members[0], contest.best(group)
        self.pick = trace.picks[step - 1].example if step else trace.verdicts[group]
        self.is_mistake = not contest.is_best(self.pick)
        self.gain = contest.quality[self.pick] - contest.quality[self.first]
        self.earlier = [each for each in contest.mistakes if each.step < (step or inf)]
        auditions = trace.all(reranking.Audition)
        (self.event,) = (each for each in auditions if (each.group, each.step) == (group, step))
        self.rival = self.event.rival
        self.scores = {each.example: each.score for each in self.event.standings}

    @property
    def lead(self):
        """Over the highest of the others."""
        return self.scores[self.pick] - max(x for e, x in self.scores.items() if e != self.pick)

    @cached_property
    def precedent(self):
        """The earlier mistake that sets the pick and its rival farthest apart."""
        return sorted(self.event.precedents, key=lambda each: -abs(each.pull))[0]

    def likeness(self, shape, example):
        return self.contest.trace.value(getattr(self.precedent, shape), example)

    def pull(self, example):
        return self.likeness("round", example) - self.likeness("diamond", example)


def phrases(tree):
    """Each as its label, its first word, the word after its last, and its parent's first word."""
    found, words = [], {leaf: n for n, leaf in enumerate(tree.leaves)}

    def visit(node, host):
        if node in words:
            return words[node] + 1
        start = next(n for leaf, n in words.items() if leaf > node)
        stop = max(visit(child, start) for child in tree.children[node])
        found.append((tree.labels[node], start, stop, host))
        return stop

    visit(0, 0)
    return found


def is_bracketed(lines, tree):
    """Whether a card reads as a stretch of the tree's words, with true phrases and breaks."""
    text = " ".join(lines).replace("\N{NO-BREAK SPACE}", " ").replace("\u200e", "")
    tokens = [
        each for each in re.findall(r"\[\S+|\]|[^\s\]]+", text.replace("…", " ")) if bare(each)
    ]
    spans, words = {each[:3] for each in phrases(tree)}, list(map(bare, tree.words))

    def reads_from(at):
        opened = []
        for token in tokens:
            if token == "]":
                if opened and (*opened.pop(), at) not in spans:
                    return False
            elif token == "//":
                if not any(at in (start, stop) for _, start, stop in spans if stop > start + 1):
                    return False
            elif token[0] == "[":
                opened.append((token[1:], at))
            elif words[at : at + 1] == [bare(token)]:
                at += 1
            else:
                return False
        unclosed = all(any(each[:2] == one for each in spans) for one in opened)
        return unclosed and (text.endswith("…") or (at == len(words) and not opened))

    return any(map(reads_from, range(len(words) if text.startswith("…") else 1)))


contest, round_of = cache(Contest), cache(Round)
