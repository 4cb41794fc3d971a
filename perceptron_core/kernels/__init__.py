"""Kernels on sequences, trees and vectors: one a module, with their algebra and spec parser."""

from perceptron_core.kernels.algebra import Product, Sum
from perceptron_core.kernels.identity import Identity
from perceptron_core.kernels.index import Corpus
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.normalized import Normalized
from perceptron_core.kernels.parts import Piece
from perceptron_core.kernels.sequence.codon import Codon
from perceptron_core.kernels.sequence.locality import Locality
from perceptron_core.kernels.sequence.ngram import NGram
from perceptron_core.kernels.sequence.subsequence import Subsequence
from perceptron_core.kernels.sequence.tagged import Tagged
from perceptron_core.kernels.spec import parse_kernel
from perceptron_core.kernels.tree.constituency import TreeKernel
from perceptron_core.kernels.tree.dependency import Dependency
from perceptron_core.kernels.vector.linear import Linear
from perceptron_core.kernels.vector.polynomial import Polynomial
from perceptron_core.kernels.vector.rbf import RBF

__all__ = [
    "RBF",
    "Codon",
    "Corpus",
    "Dependency",
    "Identity",
    "Kernel",
    "Linear",
    "Locality",
    "NGram",
    "Normalized",
    "Piece",
    "Polynomial",
    "Product",
    "Subsequence",
    "Sum",
    "Tagged",
    "TreeKernel",
    "parse_kernel",
]
