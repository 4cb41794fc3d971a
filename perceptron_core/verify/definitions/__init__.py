"""Each kernel once more, from its formula: its values, parts, columns and count of features."""

from perceptron_core.verify.definitions.base import Definition
from perceptron_core.verify.definitions.identity import IdentityDefinition
from perceptron_core.verify.definitions.ngram import NgramDefinition
from perceptron_core.verify.definitions.subsequence import SubsequenceDefinition
from perceptron_core.verify.definitions.tagged import TaggedDefinition
from perceptron_core.verify.definitions.trees import DependencyDefinition, TreeDefinition
from perceptron_core.verify.definitions.vectors import (
    LinearDefinition,
    PolynomialDefinition,
    RbfDefinition,
)
from perceptron_core.verify.definitions.windows import CodonDefinition, LocalityDefinition

DEFINITIONS: dict[str, type[Definition]] = {
    "linear": LinearDefinition,
    "polynomial": PolynomialDefinition,
    "rbf": RbfDefinition,
    "ngram": NgramDefinition,
    "subsequence": SubsequenceDefinition,
    "tree": TreeDefinition,
    "dependency": DependencyDefinition,
    "tagged": TaggedDefinition,
    "locality": LocalityDefinition,
    "codon": CodonDefinition,
    "identity": IdentityDefinition,
}
