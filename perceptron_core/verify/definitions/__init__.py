"""Each kernel once more, from its formula: its values, parts, columns and count of features."""

from perceptron_core.verify.definitions.base import Definition
from perceptron_core.verify.definitions.ngram import Ngram
from perceptron_core.verify.definitions.subsequence import Subsequence
from perceptron_core.verify.definitions.tagged import Tagged
from perceptron_core.verify.definitions.trees import Dependency, Subtrees
from perceptron_core.verify.definitions.vectors import Linear, Polynomial, Rbf
from perceptron_core.verify.definitions.windows import Codon, Locality

DEFINITIONS: dict[str, type[Definition]] = {
    "linear": Linear,
    "polynomial": Polynomial,
    "rbf": Rbf,
    "ngram": Ngram,
    "subsequence": Subsequence,
    "tree": Subtrees,
    "dependency": Dependency,
    "tagged": Tagged,
    "locality": Locality,
    "codon": Codon,
}
