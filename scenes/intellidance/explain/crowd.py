"""The data as a whole: what it is, and what its examples have in common."""

from collections import Counter
from collections.abc import Sequence

from intellidance.explain.run import Run
from perceptron_core.meaning import is_meaningful

_BASES = set("acgtunACGTUN")


def data_facts(run: Run) -> tuple[str, dict[str, str | int]]:
    """Its kind, by which the script branches, and its name and size."""
    exhibits = [run.exhibit(example) for example in run.trace.pool]
    kind: str = {"vector": "rows", "tree": "trees", "sequence": "texts"}[run.start.kind]
    if run.names.characters:
        kind = "dna" if all(set(exhibit.text) <= _BASES for exhibit in exhibits) else "strings"
        kind = kind if len(exhibits[0].text) > 8 else "strings"
    return kind, {"count": run.end.train, "name": run.start.name}


def commonest_token(run: Run, examples: Sequence[int]) -> tuple[str, list[int]] | None:
    """A token that some of them have, but not all; a meaningful one if there is any."""
    tokens = {example: set(run.exhibit(example).tokens.values()) for example in examples}
    counts = Counter(
        token for some in tokens.values() for token in some if token.isalnum() or len(token) > 1
    )
    some = sorted(token for token, count in counts.items() if 1 < count < len(examples))
    if not some:
        return None
    token = max(some, key=lambda token: (is_meaningful(token), counts[token]))
    return token, [example for example in examples if token in tokens[example]]
