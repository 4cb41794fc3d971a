"""Training: a first mistake, how marks sway later picks, and how it all ended."""

from intellidance.explain.auditions import Contest, Round
from intellidance.explain.likeness import likeness
from intellidance.explain.pair import Pair
from intellidance.plan.audition import lineup
from intellidance.plan.audition.aftermath import differ, mark
from intellidance.plan.audition.casting import Bill
from intellidance.plan.audition.picking import audition
from intellidance.plan.components.arranging import column, row
from intellidance.plan.components.labels import Formula, Label
from intellidance.plan.components.plots import Strip
from intellidance.plan.components.threads import Thread
from intellidance.plan.routines.duet import Duet, dance_out
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import around, phrases
from intellidance.plan.staging.reach import bodies, sustained
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS, Pin

_MARKED = 4  # who dance while training is summed up
_BENEATH, _HANDS = -0.08, 1.3  # body heights, of a label under the feet and of raised hands
_RULE = (
    ('"score"(x) = sum_"mistakes" \\[', "text"),
    ('K("best", x)', CLASS_INKS[1]),
    ('"" - K("pick", x)', CLASS_INKS[-1]),
    ("\\]", "text"),
    ('"" + w dot "list’s score"(x)', "muted"),
)


def learning(stage: Stage, bill: Bill) -> None:
    shown = bill.steps[: 1 + stage.parts["step"]]
    shown.sort(key=lambda each: each.step or 0)
    swayed = next((each for each in shown if each.sway), None)
    for number, round in enumerate(shown):
        follows = (round.step or 0) - 1 == shown[number - 1].step
        opening = "begin" if not number else "next" if follows else "later"
        if round is swayed and stage.parts["duet"] and (pair := round.likeness):
            _duet(stage, round, pair, f"audition.{opening}")
            opening = "with_rival"
        audition(stage, round, f"audition.{opening}", slowly=round is swayed)
        if round.audition.is_mistake:
            if sum(r.audition.is_mistake for r in shown[:number]) < stage.parts["difference"]:
                differ(stage, round)
            mark(stage, round, first=not number)
    if stage.parts["rule"] and bill.contest.end.mistakes and bill.company[2:]:
        _rule(stage, bill)
    if stage.parts["summary"] or not shown:
        _summary(stage, bill)


def _duet(stage: Stage, round: Round, pair: Pair, opening: str) -> None:
    contest, (a, b) = round.contest, pair.exhibits
    lineup.announce(stage, round)
    with stage.scene():
        with stage.beat("likeness.meeting", a=a.summary, b=b.summary):
            stage.headline("likeness.how_alike")
            dancers, headings = lineup.pair_of(stage, contest, pair, round)
            headings[1] = lineup.by_letter(stage, round, b.id)
            duet = Duet(stage, likeness(pair), dancers, headings)
            stage.say(opening)
            stage.say("audition.newcomer", name=round.letters[b.id], mistakes=round.mistakes)
            duet.join()
            stage.say(duet.likeness.introduction)
        dance_out(stage, duet, stage.parts["piece"])
    with stage.scene(), stage.beat("likeness.close"):
        stage.headline("learning.likeness")
        duet.close_up()
        stage.say("likeness.kernel")
        stage.still(after="reading")


def _rule(stage: Stage, bill: Bill) -> None:
    """The score in symbols, over the two of the first mistake, who pull at a candidate."""
    contest = bill.contest
    with stage.scene(), stage.beat("audition.writing"):
        stage.kicker()
        stage.headline("audition.rule_idea")
        terms = [Formula(source, ink, "headline") for source, ink in _RULE]
        has_prior = bool(contest.trace.weighting and contest.trace.weighting.weight)
        gloss = stage.label(f"audition.rule_gloss{'_prior' * has_prior}", "kicker")
        stage.show(column(row(*terms[: 4 + has_prior], gap="close"), gloss, gap="usual"))
        others = (example for example in bill.company if example not in bill.marked[:2])
        x, *dancers = lineup.dancers_of(
            stage, contest, [min(others, key=contest.marks), *bill.marked[:2]]
        )
        company, spots = around(x, dancers), formations.vee(3, apart=1.3)
        stage.camera.frame(
            [*bodies(spots, sustained(phrases(company))), (0, 2 * _BENEATH, 0), (0, _HANDS, 0)],
            "low",
        )
        stage.company.keep_only(*company)
        stage.company.form(company, spots, ("turns", "chasse"))
        stage.say("audition.rule")
        stage.wait_for(*company)
        x.adagio()
        stage.show(Formula("x", style="headline"), Pin(y=_BENEATH, figure=x.id))
        for dancer in dancers:
            dancer.adagio()
            stage.show(Thread(dancer.id, x.id, CLASS_INKS[dancer.label], 0.5), "world")
        if has_prior:
            stage.say("audition.rule_prior")
        stage.listen()
        stage.wait("moment")


def _summary(stage: Stage, bill: Bill) -> None:
    contest, end = bill.contest, bill.contest.end
    facts = {"epochs": end.epochs, "mistakes": end.mistakes, "groups": end.train_groups}
    outcome = "flawless" if not end.mistakes else "converged" if end.converged else "stopped"
    with stage.scene(), stage.beat("audition.counting", **facts):
        stage.kicker()
        stage.headline(f"audition.{outcome}_idea")
        counts = {"groups": end.train_groups, "passes": end.epochs, "mistakes": end.mistakes}
        figures = (
            column(
                Label(f"{count:,}", "large"),
                stage.label(f"audition.{name}_count", "kicker", marked=end.marked),
            )
            for name, count in (counts | {"marks": 2 * end.mistakes}).items()
        )
        stage.show(row(*figures, gap="apart"))
        dancers = lineup.dancers_of(stage, contest, bill.marked[:_MARKED])
        spots = formations.line(len(dancers))
        stage.camera.frame(bodies(spots, phrases(dancers)), "low")
        stage.company.keep_only(*dancers)
        stage.company.form(dancers, spots, ("leap", "turns"))
        for dancer in dancers:
            dancer.dance()
        stage.say(f"audition.{outcome}", **facts)
        if end.marked < 2 * end.mistakes:
            stage.say("audition.twice")
        stage.wait_for(*dancers)
    if contest.trace.lives[1:]:
        _versions(stage, contest)


def _versions(stage: Stage, contest: Contest) -> None:
    lives, learner = contest.trace.lives, contest.start.learner
    with stage.scene(), stage.beat("audition.dividing", longest=max(lives)):
        stage.headline(f"audition.{learner}_idea")
        stage.show(
            column(stage.label("audition.lives", "kicker", longest=max(lives)), Strip(lives))
        )
        stage.say("audition.versions")
        stage.say(f"audition.{learner}")
        stage.say(f"audition.{learner}_name")
