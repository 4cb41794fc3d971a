"""Named runs that between them reach every outcome that the script branches on.

Each names its kernel, so that a change of the default leaves it on its side of every claim.
"""

from intellidance.lesson import gather
from intellidance.lesson.samples import sample_names
from tests.support import data
from tests.support.data import strings

SAMPLES = tuple(name for name in sample_names() if not gather(name).group)  # those that classify
SPELT = {"kernel": "normalized(subsequence(length=3, decay=0.5))", "tokens": "chars"}
AS_FILED = SPELT | {"order": "file", "holdout": 0}
SQUARED = {"kernel": "normalized(polynomial(degree=2, offset=1))"}
LINEAR, GAUSSIAN = {"kernel": "linear()"}, {"kernel": "rbf(gamma=0.5)"}
WORDS, RAW = {"tokens": "words"}, {"scale": "none"}
TREE = "normalized(tree(decay=0.4))"

# A sample's name or a file's text, and the options. `test` is a file's text too.
LECTURES = {name: (name, {}) for name in SAMPLES} | {
    "no mistakes": (
        strings("-abc -abd -bcd"),
        AS_FILED | {"test": strings("+xyz"), "generated": True},
    ),
    "two labels": (
        strings("+abc -abc +abd -xyz +bcd -yzx"),
        AS_FILED | {"test": strings("+abe -abd")},
    ),
    "ties": (
        strings("-aa +bb -cc +dd"),
        AS_FILED | {"test": strings("+ee -ff"), "ties": "mistake"},
    ),
    "empty item": (
        strings("+ -ab +cd -abb"),
        {"test": strings("+cdd"), "kernel": "ngram(length=2)", "generated": True},
    ),
    "two examples": (strings("+abc -aec"), AS_FILED | {"kernel": "subsequence(length=2, decay=1)"}),
    "stubborn": (strings("+ab -aab"), AS_FILED | {"kernel": "ngram(length=1)"}),
    "noisy": (data.points(80, 1.0), SQUARED),
    "overfitted": (data.points(140, 1.5), {"kernel": "rbf(gamma=2)"}),
    "flat": (data.points(24, 0.0), LINEAR | RAW | {"epochs": 40}),
    "huge": (data.points(24, 0.3, size=1000), RAW | {"kernel": "polynomial(degree=3)"}),
    "tiny": (
        data.strands(12, 30),
        SPELT | {"kernel": "subsequence(length=4, min_length=4, decay=0.1)"},
    ),
    "voted": (data.points(40, 0.8), GAUSSIAN | {"learner": "voted"}),
    "averaged": (data.points(40, 0.5), LINEAR | {"learner": "averaged"}),
    "voted, linear": (data.points(24, 0.8), LINEAR | {"learner": "voted", "epochs": 3}),
    "linear, squared": (data.points(24, 0.5), {"kernel": "linear() * linear()"}),
    "svm": (data.points(40, 0.5), LINEAR | {"learner": "svm", "cost": 1}),
    "svm, hard": (data.points(24, 0.0), LINEAR | {"learner": "svm", "cost": 1000}),
    "table": (data.passengers(60), SQUARED),
    "table, gaussian": (data.passengers(40), {"kernel": "rbf(gamma=0.2)", "learner": "svm"}),
    "two rings": (data.plane(48, data.rings), {"kernel": "rbf(gamma=1)"}),
    "two halves": (data.plane(32, data.halves, seed=4), LINEAR),
    "plane, voted": (data.plane(40, data.blurred), SQUARED | {"learner": "voted", "epochs": 3}),
    "plane, svm": (data.plane(40, data.blurred), LINEAR | {"learner": "svm"}),
    "plane, crowded": (
        data.plane(1500, data.blurred),
        LINEAR | {"learner": "averaged", "epochs": 2},
    ),
    "reviews": (data.reviews(60), WORDS | {"kernel": "normalized(ngram(length=2))"}),
    "reviews, gapped": (data.reviews(32), SPELT | WORDS | {"learner": "svm"}),
    "long runs": (data.strands(20, 40), SPELT | {"kernel": "ngram(length=5, min_length=4)"}),
    "locality": (data.strands(12, 14), SPELT | {"kernel": "normalized(locality())"}),
    "codon": (data.strands(8, 12), SPELT | {"kernel": "codon()"}),
    "parses": (data.trees(36), {"kernel": TREE}),
    "treebank": (data.treebank(24), {"kernel": TREE}),
    "two tags": (data.homographs(24), {"kernel": TREE}),
    "doubled": (data.trees(16), {"kernel": f"2 * {TREE}"}),
    "with a little more": (data.trees(16), {"kernel": f"2 * {TREE} + 0.001 * linear()"}),
    "tagged": (data.trees(16), {"kernel": "normalized(tagged())"}),
    "dependency": (data.dependencies(16), {"kernel": "dependency(decay=0.5)"}),
    "combined": (data.trees(16), {"kernel": "0.5 * tree(decay=0.4) + ngram(length=2)"}),
    "multiplied": (data.trees(16), {"kernel": "normalized(tree(decay=0.4) * ngram(length=1))"}),
    "with identity": (data.points(24, 0.8), {"kernel": "linear() + 0.5 * identity()"}),
    "products only": (data.points(24, 0.5), {"kernel": "polynomial(degree=2, offset=0)"}),
    "softened": (data.passengers(40), {"kernel": f"{SQUARED['kernel']} + 2 * identity()"}),
    "equal rows": (data.crew(120, seed=2), {"kernel": f"{SQUARED['kernel']} + 2 * identity()"}),
    "softened, gaussian": (data.points(32, 0.8), {"kernel": "rbf(gamma=0.2) + 2 * identity()"}),
    "own kernel": (data.strands(12, 12), SPELT | {"kernel": "rhyme()"}),
    "teaser": ("strings", {"minutes": 1}),
    "bag of words": (data.trees(16), {"kernel": "polynomial(degree=2)"}),
}

NOISY = data.plane(160, data.blurred)
LONG = " + ".join(f"0.{n} * normalized(subsequence(length={n}, decay=0.25))" for n in (1, 2, 3))

# The data; what both sides share; and the option in which they differ, with its two values.
CONTRASTS = {
    "two kernels": ("dances", {}, "kernel", TREE, "ngram(length=1)"),
    "plain or voted": (NOISY, SQUARED | {"epochs": 12}, "learner", "perceptron", "voted"),
    "svm or plain": (NOISY, SQUARED | {"holdout": 0}, "learner", "svm", "perceptron"),
    "two svms": (NOISY, SQUARED | {"learner": "svm"}, "cost", 0.001, 100.0),
    "two rules for ties": (strings("-aa +bb"), AS_FILED, "ties", "negative", "mistake"),
    "long names": ("strings", {}, "kernel", LONG, "linear()"),
    "one value": (strings("+ab -ac"), AS_FILED, "kernel", "ngram(length=1)", "ngram(length=2)"),
}

PHRASES = "(VP (V brought) (NP (D a) (N cat)))", "(VP (V brought) (NP (D a) (N dog)))"
VECTORS = "[1, -0.5, 2]", "[2, 1, 1.5]"

# Two examples as they are typed, and a kernel.
COMPARISONS = {
    "abc, aec": ("abc", "aec", "subsequence(length=2, decay=1)"),
    "cat, cart": ("cat", "cart", "subsequence(length=3, decay=0.5)"),
    "car, cat": ("car", "cat", "normalized(subsequence(length=2, min_length=2, decay=0.5))"),
    "dance, chance": ("dance", "chance", "subsequence(length=5, min_length=2, decay=1)"),
    "many places": ("abcabcabc", "bcabcabca", "subsequence(length=3, decay=0.5)"),
    "runs": ("banana", "ananas", "ngram(length=3)"),
    "long texts": (
        "Science is organized knowledge, or so the lecturer said to the whole of the class.",
        "Wisdom is organized life, or so she said to the class.",
        "normalized(ngram(length=3, min_length=2))",
    ),
    "nothing shared": ("abc", "xyz", "ngram(length=2)"),
    "windows": ("acgtacgt", "acgaacgt", "locality()"),
    "codons": ("acgtacgt", "acgaacgt", "normalized(codon())"),
    "phrases": (*PHRASES, "tree(decay=1)"),
    "phrases, doubled": (*PHRASES, f"2 * {TREE}"),
    "phrases, with more": (*PHRASES, f"2 * {TREE} + 0.001 * linear()"),
    "tags": (*PHRASES, "tagged(decay=0.5)"),
    "dependents": (
        *(data.sentence("cat", "saw", s, "bone") for s in ("big", "old")),
        "dependency(decay=0.5)",
    ),
    "dot product": (*VECTORS, "linear()"),
    "square": (*VECTORS, "polynomial(degree=2, offset=1)"),
    "pure square": (*VECTORS, "polynomial(degree=2, offset=0)"),
    "cube": (*VECTORS, "normalized(polynomial(degree=3, offset=0.5))"),
    "gaussian": (*VECTORS, "rbf(gamma=0.25)"),
    "equals": ("abc", "abc", "identity()"),
    "unequals": (*VECTORS, "identity()"),
    "bags": ("the cat saw the dog", "the dog ate", "rbf(gamma=0.1)"),
}

# Public files beside the checkout, with the default kernel and learner.
REAL = {
    "yelp": ("yelp_labelled.txt", {}),
    "titanic": ("titanic.csv", {}),
    "promoters": ("promoters.data", {}),
    "votes": ("vote.arff", {}),
    "sonar": ("sonar.csv", {}),
    "heart": ("heart_scale.libsvm", {}),
    "trec": ("trec_num_train.svmtk", {"test": "trec_num_test.svmtk"}),
    "penguins": (
        "penguins.csv",
        {"positive": "Chinstrap", "columns": ["bill_length_mm", "bill_depth_mm"]},
    ),
}
