"""Small seeded data files, as the text that a lecturer would have."""

import random
from math import cos, hypot, pi, sin


def strings(rows):
    """From `+abc -abd`."""
    return "".join(f"{'Spam' if row[0] == '+' else 'Ham'}\t{row[1:]}\n" for row in rows.split())


def table(rows, header):
    lines = (",".join(map(str, (*cells, "Spam" if spam else "Ham"))) for *cells, spam in rows)
    return "\n".join([f"{header},class", *lines, ""])


def points(count, noise, size=1.0, seed=0):
    """Four columns, of which two matter."""
    rng = random.Random(seed)
    rows = ([round(rng.gauss(0, 1), 2) for _ in range(4)] for _ in range(count))
    return table(
        (
            [*(round(size * x, 2) for x in row), row[0] + row[1] > rng.gauss(0, noise)]
            for row in rows
        ),
        "north,east,warmth,damp",
    )


def plane(count, is_spam, seed=0):
    """Two columns in units of their own. `is_spam` is asked of points round the origin."""
    rng = random.Random(seed)
    spots = ((rng.uniform(0.3, 2), rng.uniform(0, 2 * pi)) for _ in range(10 * count))
    asked = ((x, y, is_spam(x, y, rng)) for x, y in ((r * cos(a), r * sin(a)) for r, a in spots))
    rows = [(f"{40 + 9 * x:.1f}", f"{1.5 + y / 2:.2f}", s) for x, y, s in asked if s is not None]
    return table(rows[:count], "width,height")


def rings(x, y, rng):
    return None if 1 < hypot(x, y) < 1.4 else hypot(x, y) < 1.2


def halves(x, y, rng):
    return None if abs(x + y) < 0.7 else x + y > 0


def blurred(x, y, rng):
    return x > rng.gauss(0, 0.7)


def passengers(count, seed=0):
    """Numbers in very different units, categories, and some missing cells."""
    rng, rows = random.Random(seed), []
    for _ in range(count):
        age, deck = rng.randint(2, 70), rng.choice(["upper", "middle", "lower"])
        fare, meal = round(rng.lognormvariate(6, 1), 1), rng.choice(["fish", "soup"])
        spam = (deck == "upper" or age < 25) != (rng.random() < 0.1)
        rows.append(("" if rng.random() < 0.08 else age, deck, fare, meal, spam))
    return table(rows, "age,deck,fare,meal")


def crew(count, seed=0):
    """So few different rows that some come under both labels."""
    rng, rows = random.Random(seed), []
    for _ in range(count):
        deck, meal, cabins = rng.choice("ABC"), rng.choice(["fish", "soup"]), rng.randint(1, 9)
        rows.append((deck, meal, cabins, (deck == "A" or cabins > 7) != (rng.random() < 0.1)))
    return table(rows, "deck,meal,cabins")


def reviews(count, seed=0):
    """Sentences with capitals, punctuation and figures, whose class needs two words together."""
    rng, lines = random.Random(seed), []
    for _ in range(count):
        dish = rng.choice(["The soup", "Our 2 pies", "This bread", "Their cake"])
        word, denied = rng.choice(["good", "fresh", "stale", "bad"]), rng.random() < 0.4
        ending = rng.choice([".", "!", ", I think.", " at table 12, and we left at 9."])
        liked = (word in ("good", "fresh")) != denied
        lines.append(f"{'Spam' if liked else 'Ham'}\t{dish} was {'not ' * denied}{word}{ending}\n")
    return "".join(lines)


def strands(count, length, seed=0):
    """DNA, with a site at a fixed place in one class."""
    rng, rows = random.Random(seed), []
    for number in range(count):
        bases = "".join(rng.choices("acgt", k=length))
        rows.append(f"+{bases[:4]}tataat{bases[10:]}" if number % 2 else f"-{bases}")
    return strings(" ".join(rows))


def trees(count, seed=0):
    rng, lines = random.Random(seed), []
    for _ in range(count):
        noun, verb = rng.choice(["cat", "dog", "fish"]), rng.choice(["saw", "ate", "hid"])
        tail = rng.choice(["", " (NP (D a) (N bone))", " (PP (P in) (NP (N town)))"])
        label = "Spam" if (noun == "cat") != (verb == "ate") else "Ham"
        lines.append(f"{label}\t(S (NP (D the) (N {noun})) (VP (V {verb}){tail}))\n")
    return "".join(lines)


def treebank(count):
    """Those trees, with the Penn Treebank's tags."""
    text = trees(count)
    for tag, penn in {"D": "DT", "N": "NN", "V": "VBD", "P": "IN"}.items():
        text = text.replace(f"({tag} ", f"({penn} ")
    return text


def homographs(count, seed=0):
    """Trees whose class is the tag of one word."""
    rng, lines = random.Random(seed), []
    for _ in range(count):
        label, tag = rng.choice([("Spam", "V"), ("Ham", "N")])
        owner, manner = rng.choice(["her", "his", "our"]), rng.choice(["now", "here", "too"])
        lines.append(f"{label}\t(S (D {owner}) (XP ({tag} duck)) (ADV {manner}))\n")
    return "".join(lines)


def sentence(noun, verb, size, thing):
    """As a dependency tree."""
    subject = f"(nsubj (det (DET the)) (NOUN {noun}))"
    return f"(root {subject} (VERB {verb}) (obj (det (DET a)) (amod (ADJ {size})) (NOUN {thing})))"


def dependencies(count, seed=0):
    rng, lines = random.Random(seed), []
    for _ in range(count):
        noun, verb = rng.choice(["cat", "dog"]), rng.choice(["saw", "ate"])
        thing, size = rng.choice(["bone", "fish"]), rng.choice(["big", "old", "red"])
        label = "Spam" if (noun == "cat") != (thing == "bone") else "Ham"
        lines.append(f"{label}\t{sentence(noun, verb, size, thing)}\n")
    return "".join(lines)
