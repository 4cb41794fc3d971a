"""The two classes side by side: their sizes, and their examples or their columns."""

from statistics import fmean

from intellidance.timeline.screen import CLASS_INKS
from tests.support.truth.examples import bare, columns_of, feature_name, reads_as
from tests.support.truth.figures.reading import length, reader
from tests.support.truth.numbers import is_percentage, rounds_to
from tests.support.truth.sights import rows


def names(sight):
    """Each class's, by its label."""
    inks = CLASS_INKS.items()
    return {label: each for each in sight.texts for label, ink in inks if each.node.ink == ink}


def contrasts(sight):
    """Rows of a column's name, the negative class's figure and the positive's."""
    return [row for row in rows(sight.texts) if len(row) == 3 and row[1].node.bold]


def members(at, label):
    return [example for example in at.run.training if at.run.labels[example] == label]


@reader("crowd.listing crowd.comparing")
def heads(at, sight):
    sizes = at.wordings("crowd.size", "crowd.size_coded")
    for label, name in names(sight).items():
        assert reads_as(name.text, at.classes[label]), name.text
        under = (t for t in sight.texts if 0 < t.y - name.y < 60 and t.box.left <= name.box.left)
        size = max(under, key=lambda each: each.x)
        facts = [each.facts for each in sizes if reads_as(size.text, each.text)]
        code = at.trace.start.positive if label > 0 else at.trace.start.negative
        assert {"count": len(members(at, label)), "code": code} in facts, size.text
        yield size


@reader("crowd.listing")
def lists(at, sight):
    """Every line under a class's name is from one of its examples."""
    for label, name in names(sight).items():
        own = [bare(at.example(e).text) for e in at.shown if at.run.labels[e] == label]
        under = [
            t for t in sight.texts if t.y > name.y + 60 and -70 < t.box.left - name.box.left < 0
        ]
        assert under
        for line in (each for each in under if each.box.top < 972):
            assert any(bare(line.text).strip("…") in text for text in own), line.text
            yield line


@reader("crowd.comparing")
def columns(at, sight):
    shown, columns = contrasts(sight), columns_of(at.trace)
    assert shown or sight is not at.end
    averages = {each.text: each.facts["column"] for each in at.wordings("crowd.average")}
    for name, *figures in shown:
        meant = [column for text, column in averages.items() if reads_as(name.text, text)]
        column, index = next(
            (column, index)
            for column in columns
            for index in column.features
            if (column.name in meant and column.kind == "number")
            or (column.kind == "category" and reads_as(name.text, feature_name(at.trace, index)))
        )
        means = []
        for label, figure in zip((-1, 1), figures, strict=True):
            values = [at.trace.item(e).entries().get(index, 0) for e in members(at, label)]
            means.append(column.mean + column.scale * fmean(values))
            if column.kind == "category":
                assert is_percentage(figure.text, sum(values), len(values)), figure.text
            else:
                assert rounds_to(means[-1], figure.text), f"{figure.text} for {means[-1]}"
        bars = [length(bar) for bar in sight.bars if abs(bar.points[0][1] - name.y) < 20]
        assert not bars or abs(bars[0] * means[1] - bars[1] * means[0]) <= 0.1 * max(means)
        yield from (name, *figures)
