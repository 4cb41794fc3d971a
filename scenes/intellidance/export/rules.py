"""The rule that fills a table, in the film's own words."""

from intellidance.explain.cells import PairTable
from intellidance.narration.script import Script


def rule(table: PairTable) -> str:
    return Script({}, {}, {}).text(f"table.rule_{table.rule}", **table.facts)
