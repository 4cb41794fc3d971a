"""Named reranking runs that between them reach every outcome that the audition branches on."""

import random

NOUNS = ("cat", "dog", "bird", "cook", "child", "sailor", "pilot", "judge")
THINGS = ("book", "boat", "song", "door", "map", "bell")


def lists(count, draw, prior=True, seed=0):
    """A file of so many groups. `draw` gives one's candidates, each with its quality."""
    rng, lines = random.Random(seed), ["id\tquality\t" + "base\t" * prior + "candidate"]
    for group in range(count):
        for rank, (text, quality) in enumerate(draw(rng)):
            base = f"{-1 - rank - rng.random():.2f}\t" * prior
            lines.append(f"{group}\t{quality}\t{base}{text}")
    return "\n".join([*lines, ""])


def shuffled(rng, rows):
    return rng.sample(rows, len(rows))


def translations(rng):
    noun, thing = rng.choice(NOUNS), rng.choice(THINGS)
    rows = [
        (f"the {noun} has found the old {thing}", 0.9),
        (f"the {noun} have found the old {thing}", 0.6),
        (f"the {noun} has found old {thing}", 0.5),
        (f"the {noun} has the old {thing} found", 0.3),
        (f"the {noun} has finded the old {thing}", 0.4),
    ]
    return shuffled(rng, [(text, round(q + rng.gauss(0, 0.25), 2)) for text, q in rows])


def taggings(rng):
    noun, thing = rng.choice(NOUNS), rng.choice(THINGS)
    tags = [("N", "V", "N", 1), ("N", "N", "N", 0.8), ("V", "V", "N", 0.8), ("N", "N", "V", 0.6)]
    if noun in NOUNS[:3]:
        tags[:2] = [("N", "V", "N", 0.8), ("N", "N", "N", 1)]
    rows = [(f"the/D {noun}/{a} watches/{b} a/D {thing}/{c}", q) for a, b, c, q in tags]
    return shuffled(rng, rows)


def bracketings(rng):
    """They differ in a label, or in a phrase that one has; and the best is any of them."""
    noun, thing = rng.choice(NOUNS), rng.choice(THINGS)
    start = f"(S (NP (D the) (N {noun})) (VP (V saw) "
    ends = [
        f"(NP (D an) (A old) (N {thing}))))",
        rng.choice(
            [f"(PP (D an) (A old) (N {thing}))))", f"(NP (NX (D an) (A old)) (N {thing}))))"]
        ),
    ]
    return [(start + end, q) for end, q in zip(ends, shuffled(rng, [0, 1]), strict=True)]


def rows(count, seed=0):
    """In SVM-light's format. The first of each list is good, and the features say nothing."""
    rng = random.Random(seed)
    return "".join(
        f"{rng.randint(0, 3) + 2 * (not rank)} qid:{group} "
        + " ".join(f"{n}:{rng.gauss(0, 1):.1f}" for n in (1, 2, 3))
        + "\n"
        for group in range(count)
        for rank in range(4)
    )


def best_first(rng):
    return sorted(translations(rng), key=lambda row: -row[1])


def twins(rng):
    text = f"the {rng.choice(NOUNS)} sleeps"
    return [(text, 1), (text, 0), (text + " late", 0)]


def near_misses(rng):
    """The two better ones cannot be told apart."""
    return [(text, 2 - rank) for rank, (text, _) in enumerate(twins(rng))][::-1]


GROUPED = {"group": "id", "label": "quality"}
BASED = GROUPED | {"prior": "base"}
WORDS = {"tokens": "words", "kernel": "normalized(ngram(length=2))"}

# A sample's name or a file's text, and the options.
AUDITIONS = {
    "attachments": ("parses", {}),
    "translations": (lists(40, translations), BASED | WORDS | {"epochs": 3}),
    "taggings": (lists(16, taggings, prior=False), GROUPED | {"learner": "averaged"}),
    "bracketings": (lists(12, bracketings), BASED | {"holdout": 0, "epochs": 2, "order": "file"}),
    "ranked rows": (rows(24), {"kernel": "polynomial(degree=2)", "learner": "voted", "epochs": 2}),
    "best first": (lists(8, best_first), BASED | WORDS),
    "near misses": (lists(6, near_misses, prior=False), GROUPED | WORDS | {"epochs": 2}),
    "twins": (lists(8, twins, prior=False), GROUPED | WORDS | {"ties": "mistake", "epochs": 2}),
}
GUM = {"group": "sentence", "label": "f1", "prior": "logprob", "learner": "voted"}
