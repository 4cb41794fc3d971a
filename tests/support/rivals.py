"""Groups of rival candidates, made without a file."""

from itertools import accumulate, pairwise

from perceptron_core.examples import Dataset, Labelled, kind_of
from perceptron_core.groups import Groups


def groups_of(lists, test=0, prior="prior"):
    """Each list holds (item, quality, prior). The last `test` of them are held out."""
    lists = [sorted(rows, key=lambda row: -row[2]) if prior else rows for rows in lists]
    examples = tuple(
        Labelled(item, 1 if quality == max(row[1] for row in rows) else -1, "x")
        for rows in lists
        for item, quality, _ in rows
    )
    ends = list(accumulate(map(len, lists), initial=0))
    train, kind = ends[len(lists) - test], kind_of(examples[0].item)
    return Groups(
        dataset=Dataset("t", kind, "best", "worse", examples[:train], examples[train:]),
        members=[range(*each) for each in pairwise(ends)],
        qualities=[float(row[1]) for rows in lists for row in rows],
        priors=[float(row[2]) if prior else 0.0 for rows in lists for row in rows],
        prior=prior,
    )


def random_lists(chance, draw, count, most=4):
    """Only the first is sure to have rivals. Equal qualities and equal priors are common."""
    sizes = [most, *(chance.randint(1, most) for _ in range(count - 1))]
    return [
        [(draw(chance), chance.randint(0, 3), -chance.randint(1, 6)) for _ in range(size)]
        for size in sizes
    ]
