"""The subsequence kernel as a sum over chains of matching token pairs (i, j), rising in both.

Only matches are visited. The columns are cut into blocks. A match passes the weight of its chains
to each later column of its own block, and to each later block as a whole, so that it costs about
the square root of the text's length.
"""

import math
from collections.abc import Sequence

import numpy as np

from perceptron_core.compiling import HotLoop
from perceptron_core.verify.definitions.base import Integers
from perceptron_core.verify.numbers import Floats


class Chains:
    """Some encoded texts, end to end. In a query, a token that none of them has is -1."""

    def __init__(self, texts: Sequence[Integers], sizes: range, decay: float) -> None:
        self._sizes, self._fade = sizes, math.log(decay)
        self._tokens = np.concatenate([np.empty(0, np.intp), *texts])
        self._counts = np.append(np.bincount(self._tokens), 0)
        bounds = np.cumsum([0, *map(len, texts)])
        self._spans = np.column_stack([bounds[:-1], bounds[1:]])
        self._longest = max(map(len, texts))

    def may_underflow(self, text: Integers) -> bool:
        return (len(text) + self._longest) * -self._fade > 400

    def logs(self, text: Integers) -> Floats:
        """The logs of a text's values with these."""
        plain = self._run(text, self._spans, logs=False)[0]
        logs: Floats = np.log(plain)
        doubtful = ~np.isfinite(plain) | (self.may_underflow(text) & (plain < 1e-170))
        if doubtful.any():
            logs[doubtful] = self._run(text, self._spans[doubtful], logs=True)[0]
        return logs

    def endings(self, text: Integers) -> tuple[Integers, Integers, Floats]:
        """Against one text: each match's offsets, and the chains of each size that end there."""
        rows, columns = np.nonzero(np.equal.outer(text, self._tokens))
        endings = self._run(text, self._spans, logs=False, kept=len(rows))[1]
        if not np.isfinite(endings).all():
            endings = np.exp(self._run(text, self._spans, logs=True, kept=len(rows))[1])
        # They were found from right to left within each row.
        return rows, columns, endings[np.lexsort((-np.arange(len(rows)), rows))]

    def _run(
        self, text: Integers, spans: Integers, *, logs: bool, kept: int = 0
    ) -> tuple[Floats, Floats]:
        longest = max(1, min(self._sizes[-1], len(text), self._longest))
        block = math.isqrt(self._longest) + 2
        near, far = np.arange(block + 2) * self._fade, np.arange(block) * block * self._fade
        if not logs:  # subnormal numbers are slow, and too faint to matter
            near, far = np.exp(near), np.exp(far[far > -600])
        totals, endings = np.full(len(spans), -np.inf if logs else 0.0), np.zeros((kept, longest))
        steps = int(self._counts[text].sum()) * longest * block + len(spans) * (len(text) + block)
        fixed = text, self._tokens, len(self._counts), self._sizes[0], near, far, logs, endings
        shares = zip(
            *(np.array_split(each, 1 + min(7, len(spans) // 8)) for each in (spans, totals)),
            strict=True,
        )
        _sum_chains.run([(*fixed, *share) for share in shares], steps)
        return totals, endings


@HotLoop
def _sum_chains(
    text: Integers,
    tokens: Integers,
    alphabet_size: int,
    shortest: int,
    near: Floats,
    far: Floats,
    logs: bool,
    endings: Floats,
    spans: Integers,
    totals: Floats,
) -> None:
    """`near` has the decay's powers, and `far` those by whole blocks; with `logs`, their logs.

    The weights that are passed on are stored divided by `faded`, the decay since they were last
    rescaled, so that moving to the next row changes none of them.
    """
    longest, block, done = endings.shape[1], len(near) - 2, 0
    zero, one, ending = -np.inf if logs else 0.0, near[0], np.empty(longest)
    lasts = np.full(alphabet_size, -1, np.intp)
    for owner in range(len(spans)):
        other = tokens[spans[owner, 0] : spans[owner, 1]]
        previous = np.empty(len(other), np.intp)  # where each token last stood before
        for j in range(len(other)):
            previous[j], lasts[other[j]] = lasts[other[j]], j
        blocks, faded = len(other) // block + 1, one
        to_column = np.full((longest, blocks * block), zero)  # row s has the chains of s pairs
        to_block = np.full((longest, blocks), zero)
        for token in text:
            if not logs and faded * near[1] < 1e-30:
                to_column *= faded * near[1]
                to_block *= faded * near[1]
                faded = one
            else:
                faded = faded + near[1] if logs else faded * near[1]
            j = lasts[token]
            while j >= 0:  # leftwards, so that no match feeds its own row
                here, step = j // block, j % block
                ending[0] = near[2]
                for size in range(1, longest):
                    close, distant = to_column[size, j], to_block[size, here]
                    if logs:
                        ending[size] = np.logaddexp(close, distant + near[step]) + faded
                    else:
                        ending[size] = (close + distant * near[step]) * faded
                for size in range(shortest - 1, longest):
                    total, found = totals[owner], ending[size]
                    totals[owner] = np.logaddexp(total, found) if logs else total + found
                for size in range(longest if len(endings) else 0):
                    endings[done, size] = ending[size]
                # Unsigned indices spare a test for negative ones, so that these loops are quick.
                columns, column = block - step - 1, np.uintp(j + 1)
                later, following = min(len(far), blocks - here - 1), np.uintp(here + 1)
                for size in range(1, longest):
                    if logs:
                        passed = ending[size - 1] - faded
                        for k in range(columns):
                            close = to_column[size, j + 1 + k]
                            to_column[size, j + 1 + k] = np.logaddexp(close, passed + near[k + 1])
                        for k in range(later):
                            distant, sent = to_block[size, here + 1 + k], near[columns + 1] + far[k]
                            to_block[size, here + 1 + k] = np.logaddexp(distant, passed + sent)
                    else:
                        passed = ending[size - 1] / faded
                        first, onward = passed * near[1], passed * near[columns + 1]
                        for k in range(columns):
                            to_column[size, column + np.uintp(k)] += first * near[np.uintp(k)]
                        for k in range(later):
                            to_block[size, following + np.uintp(k)] += onward * far[np.uintp(k)]
                j, done = previous[j], done + 1
        for token in other:
            lasts[token] = -1
