"""Training: a first mistake, how marks sway later picks, and how it all ended."""

from intellidance.explain.auditions import RerankRun, Tryout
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
from intellidance.plan.routines.duet import Duet, dance_out, name_the_kernel
from intellidance.plan.staging import formations
from intellidance.plan.staging.company import around, phrases
from intellidance.plan.staging.reach import bodies, hands, sustained
from intellidance.plan.staging.stage import Stage
from intellidance.timeline.screen import CLASS_INKS, Pin

_MARKED = 4  # who dance while training is summed up
_BRANCHES = 5  # in the first comparison of two trees, as when it is taken apart later
_BENEATH = -0.08  # body heights, of a label under the feet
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
    for number, tryout in enumerate(shown):
        follows = (tryout.step or 0) - 1 == shown[number - 1].step
        opening = "begin" if not number else "next" if follows else "later"
        if tryout is swayed and stage.parts["duet"] and (pair := tryout.likeness):
            _duet(stage, tryout, pair, f"audition.{opening}")
            opening = "with_rival"
        audition(stage, tryout, f"audition.{opening}", slowly=tryout is swayed)
        if tryout.audition.is_mistake:
            if sum(r.audition.is_mistake for r in shown[:number]) < stage.parts["difference"]:
                differ(stage, tryout)
            mark(stage, tryout, first=not number)
    if stage.parts["rule"] and bill.run.end.mistakes and bill.company[2:]:
        _rule(stage, bill)
    if stage.parts["summary"] or not shown:
        _summary(stage, bill)


def _duet(stage: Stage, tryout: Tryout, pair: Pair, opening: str) -> None:
    run, (a, b) = tryout.run, pair.exhibits
    # With only three pieces, most of a tree kernel's sum would be "the rest".
    shared = likeness(pair, _BRANCHES) if pair.base.name == "tree" else likeness(pair)
    lineup.announce(stage, tryout)
    with stage.scene():
        with stage.beat("likeness.meeting", a=a.summary, b=b.summary):
            stage.headline("likeness.how_alike")
            dancers, headings = lineup.pair_of(stage, run, pair, tryout)
            headings[1] = lineup.by_letter(stage, tryout, b.id)
            duet = Duet(stage, shared, dancers, headings)
            stage.say(opening)
            stage.say("audition.newcomer", name=tryout.letters[b.id], mistakes=tryout.mistakes)
            duet.join()
            stage.say(shared.introduction)
            if pair.base.name == "tree":
                stage.say("audition.branches")
        dance_out(stage, duet, stage.parts["piece"])
    with stage.scene(), stage.beat("likeness.close"):
        name_the_kernel(stage, duet)


def _rule(stage: Stage, bill: Bill) -> None:
    """The score as a formula. Under it, threads join the first mistake's two to a candidate."""
    run = bill.run
    with stage.scene(), stage.beat("audition.writing"):
        stage.kicker()
        stage.headline("audition.rule_idea")
        terms = [Formula(source, ink, "headline") for source, ink in _RULE]
        has_prior = bool(run.trace.weighting and run.trace.weighting.weight)
        gloss = stage.label(f"audition.rule_gloss{'_prior' * has_prior}", "kicker")
        stage.show(column(row(*terms[: 4 + has_prior], gap="close"), gloss, gap="usual"))
        others = (example for example in bill.company if example not in bill.marked[:2])
        x, *dancers = lineup.dancers_of(stage, run, [min(others, key=run.marks), *bill.marked[:2]])
        company, spots = around(x, dancers), formations.vee(3, apart=1.3)
        stage.camera.frame(
            [*bodies(spots, sustained(phrases(company))), (0, 2 * _BENEATH, 0), *hands(spots)],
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
    run, end = bill.run, bill.run.end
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
        dancers = lineup.dancers_of(stage, run, bill.marked[:_MARKED])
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
    if run.trace.lives[1:]:
        _versions(stage, run)


def _versions(stage: Stage, run: RerankRun) -> None:
    """For a voted or averaged learner: how long each hypothesis lasted."""
    lives, learner = run.trace.lives, run.start.learner
    with stage.scene(), stage.beat("audition.dividing", longest=max(lives)):
        stage.headline(f"audition.{learner}_idea")
        stage.show(
            column(stage.label("audition.lives", "kicker", longest=max(lives)), Strip(lives))
        )
        stage.say("audition.versions")
        stage.say(f"audition.{learner}")
        stage.say(f"audition.{learner}_name")
