"""Tell the user, in a few lines, what was reranked and what came of it."""

from collections.abc import Iterator

from intellidance.console import account
from intellidance.console.account import headed
from intellidance.explain.auditions import means
from intellidance.lesson import Lesson
from perceptron_core.groups import Groups
from perceptron_core.readers import Understanding
from perceptron_core.trace.reranked import RerankTrace
from perceptron_core.trace.reranking import RerankStart
from perceptron_core.wording import counted

_WHY = {
    "tree": "rival trees differ in their fragments",
    "tagged": "rival taggings differ in their runs of tags",
    "ngram": "rival texts differ in their runs of tokens",
    "linear": "a weight for each feature",
}


def of_data(lesson: Lesson, groups: Groups, understood: Understanding) -> Iterator[str]:
    roles = f"group: {understood.group}; quality: {understood.label}"
    roles += f"; prior: {understood.prior}" * bool(understood.prior)
    yield from account.of_files(lesson, groups.dataset, understood, roles)
    least, most = (pick(map(len, groups.members)) for pick in (min, max))
    sizes = f"{least:,}" + f" to {most:,}" * (most > least)
    rivals = (
        f"{len(groups.items):,} candidates to rerank, in {counted(len(groups.members), 'group')}"
    )
    way_out = "; --group none would classify them" * (lesson.group is None)
    yield headed("Groups", f"{rivals} of {sizes}{way_out}")
    train = len(groups.train)
    yield account.of_split(lesson, counted(train, "group"), len(groups.members) - train, "whole")
    yield from (headed("Note", note) for note in understood.notes)


def of_learner(start: RerankStart) -> Iterator[str]:
    yield account.of_learner(start)
    if start.auto:
        why = _WHY.get(start.formula.bases[0].name, "it suits them")
        yield headed("Chosen", f"without a trial, as the usual one for such candidates: {why}")


def of_stored(trace: RerankTrace) -> Iterator[str]:
    sizes = (
        f"{counted(trace.end.train_groups, 'group')} to train, {trace.end.test_groups:,} to test"
    )
    yield headed("Trace", f"{trace.start.name}, reranked: {sizes}")
    yield from of_learner(trace.start)


def of_outcome(trace: RerankTrace) -> Iterator[str]:
    start, end = trace.start, trace.end
    if weighting := trace.weighting:
        tried = ", ".join(f"{trial.weight:g}" for trial in weighting.trials)
        judges = counted(weighting.groups, "training group")
        yield headed(
            "Prior", f"{start.prior} weighs {weighting.weight:g}, the best of {tried} on {judges}"
        )
    yield headed("Learned", account.of_training(end))
    first, chosen, best = (mean.text for mean in means(end).values())
    judged = counted(len(trace.verdicts), "test group" if end.test else "training group")
    yield headed(
        "Result",
        f"mean {start.quality} of {judged}: first choice {first}, reranked {chosen}, "
        f"best possible {best}",
    )
    yield headed(
        "Changed",
        f"{end.better:,} better than the first choice, {end.same:,} the same, {end.worse:,} worse",
    )
