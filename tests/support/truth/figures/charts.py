"""The Gram matrix, the charts of training and testing, and the lists of weights."""

from intellidance.timeline.events import Shown
from intellidance.timeline.screen import CLASS_INKS, Panel
from intellidance.timeline.world import Thread
from tests.support.truth.examples import feature_name, reads_as
from tests.support.truth.figures.reading import assert_to_scale, beside, length, reader
from tests.support.truth.numbers import is_percentage, read, rounds_to
from tests.support.truth.sights import inside, rows

_CLASSES = {ink: label for label, ink in CLASS_INKS.items()}


@reader("cost.weaving")
def web(at, sight):
    if sight is at.end:
        wearing = {each.figure.id: each.example for each in sight.dancers}
        threads = [[wearing[end] for end in thread.ends] for thread in sight.nodes(Thread, 0)]
        assert all(at.run.met(*ends) for ends in threads)
        assert len(threads) == at.beat.wordings[-1].facts["pairs"]
    yield from ()


@reader("cost.tabling")
def gram(at, sight):
    examples, frames = [each.example for each in at.events(Shown)], sight.nodes(Panel)
    frames = [each for each in frames if each.border]
    count = len(examples)
    table = [row for row in rows(sight.texts) if len(row) > count and row[-1].is_number]
    if not table:
        return
    head, *body = table
    assert [each.text for each in head[-count:]] == [str(n + 1) for n in range(count)]
    yield from head
    powers = [
        each.facts["power"] for each in at.wordings("cost.scale") if each.text == head[0].text
    ]
    scale = float(read(f"1×{powers[0]}")) if powers else 1
    for number, (a, row) in enumerate(zip(examples, body, strict=True), 1):
        assert at.example(a).is_summed_up_by(row[0].text if len(row) > count + 1 else ""), row[
            0
        ].text
        assert row[-count - 1].text.strip() == str(number)
        for b, tile in zip(examples, row[-count:], strict=True):
            assert rounds_to(at.trace.value(a, b) / scale, tile.text), f"{tile.text}: {a}, {b}"
            assert any(inside(each.box, tile.box.centre) for each in frames) == at.run.met(a, b)
        yield from row


@reader("learning.montage")
def passes(at, sight):
    if sight is not at.end:
        return
    counts, numbers = rows(each for each in sight.texts if each.is_number)
    shown = [int(read(each.text)) for each in numbers]
    assert shown == sorted(set(shown)) and (shown[0], shown[-1]) == (1, at.run.epochs)
    mistakes = [at.run.by_pass[epoch] for epoch in shown]
    assert [read(each.text) for each in counts] == mistakes
    assert_to_scale([length(bar) for bar in sorted(sight.bars, key=lambda b: b.points)], mistakes)
    yield from counts + numbers


@reader("learning.weights_shown")
def weight_vector(at, sight):
    table = [row for row in rows(sight.texts) if len(row) == 2 and row[1].is_number]
    named = {feature_name(at.trace, index): weight for index, weight in at.run.primal.items()}
    weights = []
    for name, shown in table:
        weights.append(next(w for each, w in named.items() if reads_as(name.text, each)))
        assert rounds_to(weights[-1], shown.text), f"{name.text} {shown.text}"
        assert _CLASSES[shown.node.ink] * weights[-1] > 0
        yield from (name, shown)
    sizes = list(map(abs, weights))
    assert sizes == sorted(map(abs, named.values()), reverse=True)[: len(sizes)]
    assert_to_scale([length(beside(sight, row)) for row in table], sizes)


@reader("learned.dancing learned.admitting")
def heaviest(at, sight):
    """Each row is a name, a weight, and perhaps a count for each class."""
    texts, lengths, weights = sight.texts, [], []
    for index, shown in enumerate(texts):
        bars = [
            b for b in sight.bars if abs(b.points[0][1] - shown.y) < 20 and b.points[0][0] < shown.x
        ]
        bar = max(bars, key=lambda each: each.points, default=None)
        if not (bar and shown.is_number and texts[index - 1].x < bar.points[0][0]):
            continue
        name, counts = texts[index - 1], texts[index + 1 : index + 3]
        counts = [each for each in counts if each.text[0].isdigit() and each.node.ink in _CLASSES]
        lines = [texts[index - 2], name] if name.y - shown.y > 10 else [name]
        found = [
            feature
            for feature in at.run.weighed(_CLASSES[bar.ink], " ".join(x.text for x in lines))
            if rounds_to(feature.weight, shown.text)
            and all(at.run.is_found_in(n.text, feature, _CLASSES[n.node.ink]) for n in counts)
        ]
        assert found, f"the trace has no feature {[each.text for each in (name, shown, *counts)]}"
        lengths.append(length(bar))
        weights.append(abs(found[0].weight))
        yield from (*lines, shown, *counts)
    assert_to_scale(lengths, weights)


@reader("results.charting")
def scorecard(at, sight):
    run, lengths, counts = at.run, [], []
    correct = {
        "model": run.test_correct,
        "majority": run.majority_correct,
        "linear": run.linear.test_correct,
        "training": run.train_correct,
    }
    for row in rows(sight.texts):
        for name, count in correct.items():
            if any(reads_as(row[0].text, text) for text in at.words(f"results.{name}_row")):
                whole = run.train if name == "training" else run.test
                assert is_percentage(row[1].text, count, whole), f"{row[1].text} for {name}"
                assert row[2].text == f"{count:,} / {whole:,}", row[2].text
                lengths.append(length(beside(sight, row)))
                counts.append(count / whole)
                yield from row
    assert_to_scale(lengths, counts)


@reader("results.tabling")
def confusion(at, sight):
    def heads(key):
        names = {each.text: each.facts["name"] for each in at.wordings(key)}
        for seen in (each for each in sight.texts if each.node.ink in _CLASSES):
            if own := [name for text, name in names.items() if reads_as(seen.text, text)]:
                assert at.classes[_CLASSES[seen.node.ink]] in own
                yield seen

    for count in (each for each in sight.texts if each.is_number):
        truth = min(heads("film.truth"), key=lambda head: abs(head.y - count.y))
        guess = min(heads("film.guess"), key=lambda head: abs(head.x - count.x))
        true = at.run.confusion(_CLASSES[truth.node.ink], _CLASSES[guess.node.ink])
        assert read(count.text) == true, f"{count.text} for {truth.text}, {guess.text}"
        yield count


@reader("compare.fading")
def decays(at, sight):
    labels = {each.text: each.facts["decay"] for each in at.wordings("compare.decay_row")}
    table = [row for row in rows(sight.texts) if row[0].text in labels]
    true = {f"{each.decay:g}": each.value for each in at.trace.decays}
    values = [true[labels[label.text]] for label, _ in table]
    for (label, shown), value in zip(table, values, strict=True):
        assert rounds_to(value, shown.text), f"{shown.text} at {label.text}"
        yield shown
    assert_to_scale([length(beside(sight, row)) for row in table], values)
