"""The codon-improved kernel of Zien et al.: coding DNA still looks alike when shifted by three."""

from dataclasses import dataclass

from perceptron_core.kernels.sequence.locality import Locality


@dataclass(frozen=True)
class Codon(Locality):
    """Each position also matches by the token three further on.

    The shifts (0, 3) and (3, 0) alone would not give a kernel. With (3, 3) it is a dot product.
    """

    name = "codon"
    shifts = ((0, 0), (0, 3), (3, 0), (3, 3))
