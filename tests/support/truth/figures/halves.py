"""In a contrast, each half of the stage shows its own run."""

from intellidance.timeline.events import Shown
from intellidance.timeline.frame import WIDTH
from tests.support.truth.examples import reads_as
from tests.support.truth.figures.cards import owners
from tests.support.truth.figures.reading import reader
from tests.support.truth.numbers import is_percentage, read, rounds_to
from tests.support.truth.sights import nearest, rows


def halves(at, sight):
    for side, run in enumerate(at.sides):
        yield run, [each for each in sight.texts if (each.x > WIDTH / 2) == side]


def worded(at, texts, *names):
    """Each of these lines that is in sight: its name, its facts and its text."""
    for name in names:
        facts = {each.text: each.facts for each in at.wordings(f"contrast.{name}")}
        yield from ((name, facts[each.text], each) for each in texts if each.text in facts)


@reader("contrast.entering")
def settings(at, sight):
    facts = at.beat.wordings[-1].facts
    for name, (_, texts) in zip("ab", halves(at, sight), strict=True):
        for seen in (each for each in texts if each.text[1:3] == ": "):
            assert reads_as(seen.text, f"{name}: {facts[name]}"), seen.text
            yield seen


@reader("contrast.marking")
def counts(at, sight):
    for run, texts in halves(at, sight):
        for state, facts, _ in worded(at, texts, "pass", "converged", "stopped", "at_once"):
            epoch = 0 if state == "at_once" else facts["epoch"]
            ending = (
                "at_once" if run.learner == "svm" else "converged" if run.converged else "stopped"
            )
            assert state == (ending if epoch == run.epochs else "pass")
            assert sight is not at.end or epoch == run.epochs
            marks = run.marks(max(epoch * run.train + 1, 2))
            true = {
                "mistakes_count": marks.total(),
                "marked_count": len(marks),
                "supports_count": run.marked,
            }
            for name, _, label in worded(at, texts, *true):
                count = nearest(label, [each for each in texts if each.is_number])
                assert read(count.text) == true[name], f"{count.text} {label.text}"
                yield count


@reader("contrast.pairing")
def values(at, sight):
    for run, texts in halves(at, sight):
        for seen in (each for each in texts if each.text.startswith("K = ")):
            assert rounds_to(run.trace.value(*at.film.timeline.pair), seen.text[4:]), seen.text
            yield seen


@reader("contrast.judging")
def verdicts(at, sight):
    guesses = {each.text: each.facts["name"] for each in at.wordings("film.guess")}
    for card in sight.cards:
        run = at.sides[card.box.left > WIDTH / 2]
        under = [
            t for t in sight.texts if card.box.left < t.x < card.box.right and t.y > card.box.bottom
        ]
        (guess,) = {name for text, name in guesses.items() for t in under if reads_as(t.text, text)}
        ((kind, facts, _),) = worded(at, under, "score", "votes")
        is_wrong = bool(list(worded(at, under, "wrong")))
        assert any(
            at.classes[score.guess] == guess
            and is_wrong == (score.guess != run.labels[score.example])
            and (
                rounds_to(score.score, facts[kind])
                if kind == "score"
                else is_percentage(facts["share"], max(score.votes), sum(score.votes))
            )
            for score in map(run.trace.scores.get, owners(at, card))
        ), [each.text for each in under]
    if at.wordings("contrast.dispute_idea"):
        a, b = at.sides
        assert all(a.guess(each.example) != b.guess(each.example) for each in at.events(Shown))
    yield from ()


@reader("contrast.closing")
def results(at, sight):
    def true(run):
        def share(correct, total):
            tally = {"correct": correct, "total": total}
            return next(each.text for each in at.wordings("contrast.share") if each.facts == tally)

        (converged,) = at.words("contrast.yes" if run.converged else "contrast.no")
        training = {
            "passes": f"{run.epochs:,}",
            "converged": converged,
            "mistakes": f"{len(run.mistakes):,}",
        }
        return (dict.fromkeys(training, "–") if run.learner == "svm" else training) | {
            "marked": f"{run.marked:,}",
            "supports": f"{run.marked:,}",
            "train": share(run.train_correct, run.train),
            "test": share(run.test_correct, run.test)
            if run.test
            else min(at.words("contrast.no_test")),
        }

    a, b = map(true, at.sides)
    for row in rows(sight.texts):
        for name, _, _ in worded(at, row, *(f"{name}_row" for name in a)):
            name = name.removesuffix("_row")
            assert [row[0].text, row[2].text] == [a[name], b[name]], row[1].text
            yield from row
