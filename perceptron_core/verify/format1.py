"""Hold a trace of format 1 to what that format promised, before it is migrated."""

from perceptron_core.verify import steps
from perceptron_core.verify.comparisons import comparisons, take_parts
from perceptron_core.verify.cursor import Cursor
from perceptron_core.verify.flat import check_flat
from perceptron_core.verify.premises import read_premises
from perceptron_core.verify.report import Report
from perceptron_core.verify.verdicts import check_scores


def replay_format_1(cursor: Cursor, full: bool) -> Report:
    given = read_premises(cursor, 1)
    learned, tally = steps.check_training(cursor, given, full)
    list(check_scores(cursor, given, learned, tally))
    pool = steps.take_pool(cursor, given).examples
    for comparison in comparisons(cursor, given, pool):
        has_raw = [comparison.event.raw is not None] * len(comparison.bases)
        take_parts(cursor, given, comparison, has_raw)
    check_flat(cursor, given, pool)
    steps.check_features(cursor, given)
    steps.check_end(cursor, given, learned)
    return steps.report(cursor, given, learned, tally.checked, "the flat view and the totals")
