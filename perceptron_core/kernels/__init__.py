"""Kernels on sequences, trees and vectors: one a module, with their algebra and spec parser."""

from perceptron_core.kernels.algebra import Product, Sum
from perceptron_core.kernels.codon import Codon
from perceptron_core.kernels.dependency import Dependency
from perceptron_core.kernels.index import Corpus
from perceptron_core.kernels.kernel import Kernel
from perceptron_core.kernels.linear import Linear
from perceptron_core.kernels.locality import Locality
from perceptron_core.kernels.ngram import NGram
from perceptron_core.kernels.normalized import Normalized
from perceptron_core.kernels.parts import Piece
from perceptron_core.kernels.polynomial import Polynomial
from perceptron_core.kernels.rbf import RBF
from perceptron_core.kernels.spec import parse_kernel
from perceptron_core.kernels.subsequence import Subsequence
from perceptron_core.kernels.tagged import Tagged
from perceptron_core.kernels.tree import TreeKernel

__all__ = [
    "RBF",
    "Codon",
    "Corpus",
    "Dependency",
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
