"""Which kernel was chosen, and why."""

from tests.support.truth.lines import line

KINDS = "subsequence ngram tree dependency tagged locality codon linear polynomial rbf"


def first(at):
    return at.trace.bases[0]


def is_best(at):
    choice = at.trace.choice
    return choice.candidates[choice.chosen].right == max(t.right for t in choice.candidates)


def reason_is(reason, also=lambda at: True):
    return lambda at: at.trace.choice.reason == reason and also(at)


CHOICE = {
    "tried": lambda at: len(at.trace.choice.candidates),
    "kernel": lambda at: list(
        at.words("choice.straight", "choice.long_runs", f"choice.{first(at).name}")
    ),
}
PARAMETERS = {
    "length": lambda at: first(at).parameters["length"],
    "min_length": lambda at: first(at).parameters["min_length"],
    "degree": lambda at: first(at).parameters["degree"],
}

line("choice.best", CHOICE, holds=reason_is("best", is_best))
line("choice.too_small", CHOICE, holds=reason_is("too-small"))
for reason in "teaches", "converges", "cheaper", "line":
    line(f"choice.{reason}", CHOICE, holds=reason_is(reason))
line("choice.straight", holds=lambda at: first(at).parameters["degree"] == 1)
line("choice.long_runs", PARAMETERS, holds=lambda at: first(at).name == "ngram")
for kind in KINDS.split():
    line(f"choice.{kind}", PARAMETERS, holds=lambda at, kind=kind: first(at).name == kind)
