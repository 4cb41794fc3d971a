"""What happened in a run, counted afresh from its steps and scores."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from math import inf

from perceptron_core.trace import events as ev
from perceptron_core.trees import Tree
from tests.support.truth.examples import feature_name, pair, reads_as, term_name
from tests.support.truth.numbers import is_percentage


class Run:
    def __init__(self, trace):
        self.trace, self.learner = trace, trace.start.learner
        self.labels = {each.id: each.label for each in trace.examples}
        self.training = [each.id for each in trace.examples if each.split == "train"]
        self.tests = [each.id for each in trace.examples if each.split == "test"]
        self.train, self.test = len(self.training), len(self.tests)
        self.steps, self.mistakes = trace.all(ev.Predict), trace.all(ev.Mark)
        self.epochs = max((step.epoch for step in self.steps), default=0)
        self.by_pass = Counter(self.steps[mark.step - 1].epoch for mark in self.mistakes)
        self.converged = not self.by_pass[self.epochs]
        self.marked = len(trace.weights)
        self.train_correct, self.test_correct = map(self.correct, (self.training, self.tests))
        self.lives = [each.lived for each in trace.all(ev.Hypothesis) if each.lived]
        self.linear = trace.result.linear

    def guess(self, example):
        return self.trace.scores[example].guess

    def score(self, example):
        return self.trace.scores[example].score

    def correct(self, examples):
        return sum(self.guess(example) == self.labels[example] for example in examples)

    def confusion(self, truth, guess):
        return sum((self.labels[e], self.guess(e)) == (truth, guess) for e in self.tests)

    def marks(self, before=inf):
        """By example. A support vector has one, once there has been any learning."""
        if self.learner == "svm":
            return Counter(self.trace.weights.keys() if before > 1 else ())
        return Counter(mark.example for mark in self.mistakes if mark.step < before)

    def met(self, a, b):
        """Whether one was guessed at after the other was marked."""
        marked, last = self._first_marks, self._last_steps
        return self.learner == "svm" or marked[a] < last[b] or marked[b] < last[a]

    def is_contradicted(self, example):
        item, label = self.trace.item(example), self.labels[example]
        return any(self.labels[e] != label and self.trace.item(e) == item for e in self.training)

    @cached_property
    def majority(self):
        return 1 if 2 * sum(self.labels[e] > 0 for e in self.training) > self.train else -1

    @property
    def majority_correct(self):
        return sum(self.labels[example] == self.majority for example in self.tests)

    @property
    def lead(self):
        """Over a plain linear model, as a share of the tests, or else of the training examples."""
        if self.test:
            return (self.test_correct - self.linear.test_correct) / self.test
        return (self.train_correct - self.linear.train_correct) / self.train

    @property
    def is_linear(self):
        """Whether the kernel's implicit features are the plain ones."""
        return self.degree(identity=inf) == 1

    def degree(self, identity):
        """The kernel's, if that of `identity()` is taken to be this."""

        def degree(formula):
            if formula.name == "identity":
                return identity
            inner = [degree(each) for each in formula.operands]
            if inner:
                return sum(inner) if formula.name == "product" else max(inner)
            return formula.parameters.get("degree", 1 if formula.name == "linear" else inf)

        return degree(self.trace.formula)

    @property
    def features(self):
        return next(iter(self.trace.all(ev.Features)), None)

    @property
    def margin(self):
        return self.trace.all(ev.Margin)[0]

    @property
    def primal(self):
        return self.trace.all(ev.Primal)[0].weights.entries()

    @property
    def heaviest(self):
        """Of a combination, the list that has the heaviest feature."""

        def top(found):
            return max((abs(each.weight) for each in found.positive + found.negative), default=0)

        return max(self.trace.heaviest, key=top, default=None)

    def weighed(self, side, shown=None):
        """A class's heaviest features; with `shown`, those that go by that name."""
        own = self.heaviest.positive if side > 0 else self.heaviest.negative
        return [f for f in own if not shown or any(reads_as(shown, n) for n in self._names(f))]

    def is_found_in(self, shown, feature, label):
        """A count of a class's training examples, or their share if one class is much larger."""
        count = feature.positives if label > 0 else feature.negatives
        sizes = Counter(self.labels[example] for example in self.training)
        if max(sizes.values()) > 1.25 * min(sizes.values()):
            return shown.endswith("%") and is_percentage(shown, count, sizes[label])
        return shown == f"{count:,}"

    def _names(self, feature):
        words = " ".join(feature.label)
        if feature.tree:
            tree = Tree.parse(feature.tree)
            return words, f"{tree.labels[0]} → {' '.join(tree.words)}"
        if feature.term:
            return [term_name(self.trace, feature.term), *self._readings(feature.term)]
        if feature.place is None:
            return [words]
        is_shifted = self.trace.bases[self.heaviest.source].name == "codon"
        return [f"{words} {'near' if is_shifted else 'at'} {max(feature.place, 0) + 1}"]

    def _readings(self, term):
        """In words, what makes a term large."""
        columns = self.trace.start.columns
        coded = {i for column in columns if column.kind == "category" for i in column.features}
        numbers = [feature_name(self.trace, i) for i in term if i not in coded]
        categories = [feature_name(self.trace, i) for i in term if i in coded]
        match numbers, categories, any(column.mean for column in columns):
            case [x], [], _:
                yield f"higher {x}"
            case [x], [c], _:
                yield f"higher {x}, if {c}"
            case [], [c, d], _:
                yield f"{c} and {d}"
            case [x, z], [], True:
                yield f"{x} far from average" if x == z else f"{x}, {z}: both high or both low"

    @cached_property
    def rule_square(self):
        """The weight vector's squared length, less what `identity()` adds to it."""
        found, weights = self.heaviest, Counter()
        whole = sum(each.weight**2 for each in found.positive + found.negative) / found.share
        for example, weight in self.trace.weights.items():
            weights[self.trace.item(example)] += self.labels[example] * weight
        bonus = sum(base.multiple for base in self.trace.bases if base.name == "identity")
        return whole - bonus * sum(each**2 for each in weights.values()) * (not found.averaged)

    @cached_property
    def _first_marks(self):
        return defaultdict(lambda: inf, {m.example: m.step for m in reversed(self.mistakes)})

    @cached_property
    def _last_steps(self):
        return {step.example: step.step for step in self.steps}


class Turn:
    """One guess: a step of training, or with no step, the final model's."""

    def __init__(self, run, example, step):
        self.run, self.example, self.step = run, example, step
        event = run.steps[step - 1] if step else run.trace.scores[example]
        assert event.example == example
        self.guess, self.truth = event.guess, run.labels[example]
        self.votes = None if step else event.votes
        self.score = event.averaged if self.votes else event.score
        self.is_mistake = step in run.trace.marks if step else self.guess != self.truth
        self.marks = run.marks(step or inf)
        (self.sum,) = (g for g in run.trace.guesses if (g.example, g.step) == (example, step))
        self.pulls = {decider.example: decider.pull for decider in self.sum.deciders}
        self.pulling = len(self.marks) - self.sum.silent

    def weight(self, example):
        """With its sign. A vote has no weights, so its terms are the averaged perceptron's."""
        if self.votes:
            return next(each.weight for each in self.sum.deciders if each.example == example)
        weights = self.marks if self.step else self.run.trace.weights
        return self.run.labels[example] * weights[example]

    def strongest(self, side=0, without=()):
        """The marked who pull hardest, of all or towards one class; several if they tie."""
        pulls = {e: abs(pull) for e, pull in self.pulls.items() if pull * side >= 0}
        pulls = {e: pull for e, pull in pulls.items() if e not in without}
        return [e for e, pull in pulls.items() if pull >= max(pulls.values()) * (1 - 1e-9)]

    def pair(self, marked):
        return pair(self.run.trace, marked, self.example)


run, turn = cache(Run), cache(Turn)
