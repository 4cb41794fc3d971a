"""From groups of rival candidates to the events of a trace."""

from collections.abc import Iterator

from perceptron_core.choice.weighting import kernel_for, weigh_prior
from perceptron_core.errors import InputError
from perceptron_core.facts.reranking.outcome import Reranked
from perceptron_core.facts.reranking.staging import staging
from perceptron_core.facts.written import content
from perceptron_core.groups import Groups
from perceptron_core.kernels import Kernel
from perceptron_core.learners import models, reranker
from perceptron_core.learners.options import Learning, is_auto
from perceptron_core.learners.rankings import rank
from perceptron_core.learners.scores import DualForm, kernel_rows
from perceptron_core.trace.events import FORMAT, Event, Mark
from perceptron_core.trace.reranking import Candidate, Pick, RerankStart, Verdict

NO_SVM = "the SVM does not rerank; choose perceptron, voted or averaged"


def rerank(groups: Groups, learning: Learning) -> Iterator[Event]:
    """Train and pick from the test groups, and yield the events of the run's trace."""
    if all(len(group) < 2 for group in groups.train):
        raise InputError("no training group has two candidates")
    kernel = kernel_for(groups.dataset, learning)
    yield (start := _start(groups, learning, kernel))
    yield from _candidates(groups)

    training = groups.items[: len(groups.dataset.train)]
    rows = kernel_rows(kernel, training, training)

    def zeroes() -> DualForm:
        return DualForm(rows, len(training))

    beta = 0.0
    if groups.prior is not None:
        yield (weighting := weigh_prior(groups, kernel, zeroes, learning))
        beta = weighting.weight
    picks: list[Pick] = []
    marks: list[Mark] = []
    for event in reranker.train(groups, reranker.Ranker(zeroes(), groups.priors, beta), learning):
        if isinstance(event, Pick):
            picks.append(event)
        else:
            marks.append(event)
        yield event
    if start.learner != "perceptron":
        yield from models.hypotheses(marks[::2], len(picks))

    ranking = rank(groups, kernel, start.learner, beta, marks, len(picks))
    yield from (Verdict(group, pick) for group, pick in ranking.picks.items())
    run = Reranked(
        start=start,
        groups=groups,
        kernel=kernel,
        beta=beta,
        picks=picks,
        marks=marks,
        ranking=ranking,
    )
    yield from staging(run)
    yield run.totals()


def _start(groups: Groups, learning: Learning, kernel: Kernel) -> RerankStart:
    if learning.learner == "svm":
        raise InputError(NO_SVM)
    dataset = groups.dataset
    return RerankStart(
        format=FORMAT,
        name=dataset.name,
        kind=dataset.kind,
        kernel=str(kernel),
        formula=kernel.formula,
        auto=is_auto(learning.kernel),
        learner=learning.learner,
        ties=learning.ties,
        epochs=learning.epochs,
        order=learning.order,
        seed=learning.seed,
        quality=groups.quality,
        prior=groups.prior,
        tokens=dataset.tokens,
        features=dataset.features,
        columns=dataset.columns,
    )


def _candidates(groups: Groups) -> Iterator[Candidate]:
    for number, group in enumerate(groups.members):
        for x in group:
            yield Candidate(
                id=x,
                group=number,
                split="train" if number < len(groups.train) else "test",
                name=groups.examples[x].name,
                quality=groups.qualities[x],
                prior=groups.priors[x],
                **content(groups.items[x]),
            )
