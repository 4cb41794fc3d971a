"""Check a trace of format 1 by the rules of that format, before it is migrated."""

from perceptron_core.verify import common
from perceptron_core.verify.comparisons import comparisons, take_parts
from perceptron_core.verify.cursor import Cursor
from perceptron_core.verify.flat import check_flat
from perceptron_core.verify.premises import read_premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.verdicts import check_scores


def replay_format_1(cursor: Cursor, full: bool) -> Report:
    given = read_premises(cursor, 1)
    learned, tally = common.check_training(cursor, given, full)
    list(check_scores(cursor, given, learned, tally))
    pool = common.take_pool(cursor, given).examples
    for comparison in comparisons(cursor, given, pool):
        has_raw = [comparison.event.raw is not None] * len(comparison.bases)
        take_parts(cursor, given, comparison, has_raw)
    check_flat(cursor, given, pool)
    common.check_features(cursor, given)
    common.check_end(cursor, given, learned)
    return common.report(cursor, given, learned, tally.checked, "the flat view and the totals")
