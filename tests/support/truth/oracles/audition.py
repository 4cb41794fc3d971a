"""The film of a reranking run."""

from math import isclose

from intellidance.motion.cues import Dance
from intellidance.timeline.events import Auditioning
from tests.support.truth.examples import reads_as
from tests.support.truth.lines import Such, line
from tests.support.truth.numbers import read
from tests.support.truth.oracles.usual import learner_is
from tests.support.truth.rivals import phrases


def audition(keys, usual=None, /, **rest):
    line(" ".join(f"audition.{key}" for key in keys.split()), usual, **rest)


def letter(who):
    return lambda at: at.round.letters[getattr(at.round, who)]


def named(at, fact):
    return at.round.ids[at.facts[fact]]


def column(name):
    return Such(lambda at, shown: reads_as(shown, getattr(at.trace.start, name)))


def are_parses(at):
    own = [at.example(example) for example in at.round.letters]
    return all(each.is_tree for each in own) and len({each.item.words for each in own}) == 1


def pauses(at):
    """The steps in each breath of a solo."""
    (soloist,) = (each for each in at.end.picture.figures if at.end.now(each.pool) > 0.5)
    return [len(cue.steps) for cue in soloist.cues if isinstance(cue, Dance) and cue.tempo > 1]


def pauses_elsewhere(at):
    return at.before.action == at.action and pauses(at) != pauses(at.before)


def steps_since(at):
    """From the audition before to this one."""
    steps = sorted({each.step for each in at.events(Auditioning, at.so_far)})
    return steps[-1] - steps[-2]


ANY = Such(lambda at, shown: shown in at.round.ids)  # `figures.auditions` matches it with its card
SHOWN = {
    "size": lambda at: len(at.round.members),
    "shown": lambda at: len(at.round.ids) if not at.is_swayed else 2,
    "epoch": lambda at: at.trace.picks[at.round.step - 1].epoch,
    "turn": lambda at: (at.round.step - 1) % at.run.train + 1,
}
PICK = {"pick": letter("pick"), "rival": letter("rival")}
TRAINED = {
    "groups": lambda at: at.run.train,
    "epochs": lambda at: at.run.epochs,
    "mistakes": lambda at: len(at.run.mistakes),
}

audition("subtitle counting", TRAINED)
audition("entering", dancers=lambda at: sum(at.end.now(f.solid) > 0.5 for f in at.figures))
audition("place place_few few rivals recalling", SHOWN)
audition("parses", SHOWN, holds=are_parses)
audition("parse parse_idea same_words_idea brackets", when=are_parses)
audition("same_words", holds=are_parses)
audition("other_pauses", when=pauses_elsewhere, holds=are_parses)
audition(
    "phrasing lining_up",
    SHOWN,
    example=Such(lambda at, shown: at.example(at.round.first).is_summed_up_by(shown)),
)
audition("letter_card", name=ANY)
audition("first_card first_idea favouring", name=letter("first"))
audition("prior_tag prior_head", column=column("prior"))
audition("quality_tag", column=column("quality"))
audition(
    "by_prior",
    name=letter("first"),
    column=column("prior"),
    when=lambda at: at.trace.start.prior,
    holds=lambda at: (
        at.round.first
        == max(at.round.members, key=lambda example: at.trace.examples[example].prior)
    ),
)
audition("by_order", name=letter("first"), when=lambda at: not at.trace.start.prior)
BEST = {"name": letter("best"), "column": column("quality")}
audition("best_idea grading graded", BEST)
audition(
    "f1",
    BEST,
    holds=lambda at: (
        at.facts["column"].lower() == "f1" and are_parses(at) and max(at.run.quality) <= 1
    ),
)
audition("noun_phrase", holds=lambda at: any("[NP" in each.text for each in at.end.everything))
audition("breaks", holds=lambda at: any("//" in each.text for each in at.end.everything))
audition("other_is_best", BEST, when=lambda at: not at.run.is_best(at.round.first))
audition("first_is_best", BEST, when=lambda at: at.run.is_best(at.round.first))

audition("next", when=lambda at: steps_since(at) == 1)
audition("later", when=lambda at: steps_since(at) > 1)
audition(
    "newcomer",
    mistakes=lambda at: len(at.round.earlier),
    name=lambda at: at.round.letters[at.pair.b.id],
    holds=lambda at: at.run.marks(at.round.step)[at.pair.a.id],
)
audition("branches", holds=lambda at: at.pair.base.name == "tree")
audition("unseen another_test", holds=lambda at: at.trace.examples[at.round.pick].split == "test")


def is_vote(at):
    return at.run.learner == "voted" and not at.round.step


def is_tie(at):
    return abs(at.round.lead) <= 1e-9 * max(map(abs, at.round.scores.values()))


def wins_the_vote(at):
    votes = {each.example: each.votes for each in at.round.event.standings}
    return votes[at.round.pick] == max(votes.values())


def is_blank(at):
    return not (at.round.earlier or any(at.round.scores.values()))


audition("pick_idea picking telling", PICK)
audition("blank", PICK, when=lambda at: is_blank(at) and at.round.pick == at.round.first)
audition("blank_strict", PICK, when=lambda at: is_blank(at) and at.trace.start.ties == "mistake")
audition("tie", PICK, when=is_tie)
audition("highest", PICK, when=lambda at: at.round.lead > 0 and not is_vote(at))
audition("votes", PICK, when=is_vote, holds=wins_the_vote)
audition("votes_tag stand_in average_tag", when=is_vote)
audition("right right_idea", PICK, when=lambda at: not at.round.is_mistake)
audition("rescued rescued_idea", PICK, when=lambda at: not at.round.is_mistake and at.round.gain)
audition("wrong wrong_idea", rival=letter("best"), when=lambda at: at.round.is_mistake)
audition("improved improved_idea", when=lambda at: at.round.is_mistake and at.round.gain > 0)
audition("spoiled spoiled_idea", rival=letter("first"), when=lambda at: at.round.gain < 0)
audition("missed missed_idea", when=lambda at: at.round.is_mistake and not at.round.gain)


def sides(at):
    return [at.example(example) for example in sorted((at.round.pick, at.round.rival))]


def words(own, start, stop):
    return " ".join(own.item.words[start:stop])


def over(at, own):
    """Its phrases over the words that the line names."""
    found = phrases(own.item) if own.is_tree else []
    return [each for each in found if reads_as(at.facts["phrase"], words(own, *each[1:3]))]


def is_attached(at):
    hosts = [
        {
            (host, start)
            for _, start, _, host in over(at, own)
            if reads_as(at.facts[fact], words(own, host, start))
        }
        for own, fact in zip(sides(at), "ab", strict=True)
    ]
    return any(a[0] != b[0] and a[1] == b[1] for a in hosts[0] for b in hosts[1])


def has_more(at, side, label):
    """Whether one has more phrases with this label over these words than the other has."""
    counts = [sum(reads_as(label, each[0]) for each in over(at, own)) for own in sides(at)]
    return counts[side] > counts[1 - side]


def owner(at):
    return [own.id for own in sides(at)].index(named(at, "owner"))


def has(own, shown):
    tokens = list(own.tokens.values())
    runs = (tokens[a:b] for a in range(len(tokens)) for b in range(a + 1, len(tokens) + 1))
    return any(reads_as(shown, " ".join(run)) for run in runs)


def are_swapped(at):
    a, b = sides(at)
    return at.facts["a"] != at.facts["b"] and has(a, at.facts["a"]) and has(b, at.facts["b"])


def is_extra(at):
    own, other = sides(at)[:: -1 if owner(at) else 1]
    rest = iter(own.tokens.values())
    return has(own, at.facts["phrase"]) and all(each in rest for each in other.tokens.values())


def differ_in_column(at):
    """The most, as the kernel sees them."""
    a, b = sides(at)
    apart = {
        cell.name: max(abs(a.entries.get(i, 0) - b.entries.get(i, 0)) for i in cell.features)
        for cell in a.cells + b.cells
    }
    most = [name for name, gap in apart.items() if gap == max(apart.values()) > 0]
    return any(reads_as(at.facts["phrase"], name) for name in most)


def about(check):
    """The facts of a difference are true together or not at all."""
    ends = {"left": lambda at: at.round.letters[sides(at)[0].id]}
    ends["right"] = lambda at: at.round.letters[sides(at)[1].id]
    return ends | dict.fromkeys(("phrase", "a", "b", "owner"), Such(lambda at, _: check(at)))


def is_relabelled(at):
    return has_more(at, 0, at.facts["a"]) and has_more(at, 1, at.facts["b"])


audition("differing attachment attachment_idea", about(is_attached))
audition("label label_idea", about(is_relabelled))
audition("phrase phrase_idea", about(lambda at: has_more(at, owner(at), at.facts["a"])))
audition("tokens tokens_idea", about(are_swapped))
audition("extra extra_idea", about(is_extra))
audition("columns columns_idea", about(differ_in_column))
audition("none none_idea", when=lambda at: sides(at)[0].item == sides(at)[1].item)
GRADED = {"column": column("quality"), "value": lambda at: at.run.quality[named(at, "name")]}
audition("picked_card", GRADED, name=letter("pick"))
audition("passed_card", GRADED, name=letter("rival"))
for shape, who in ("round", "best"), ("diamond", "pick"):
    audition(
        f"{shape} {shape}_idea {shape}_first {shape}_pinned pinning_{shape}",
        name=letter(who),
        when=lambda at: at.round.is_mistake,
    )


def favoured(at):
    return at.round.letters[max(at.round.pick, at.round.rival, key=at.round.pull)]


def mirrors(at):
    ours, theirs = sorted((at.round.pick, at.round.rival), key=at.round.pull, reverse=True)
    round, diamond = (
        at.round.likeness(shape, ours) - at.round.likeness(shape, theirs)
        for shape in ("round", "diamond")
    )
    return round > 0 > diamond


def is_average(at):
    return at.run.learner != "perceptron" and not at.round.step


def weight(at):
    """Of the precedent: how often it was made, or in an average, the share that had made it."""
    top, steps = at.round.precedent, len(at.run.steps)
    made = [each.step for each in at.round.earlier if each.example == top.diamond]
    found = sum((steps + 1 - step) / steps for step in made) if is_average(at) else float(len(made))
    assert isclose(found, top.weight)
    return found


def has_prior(at):
    return any(each.weight for each in [at.trace.weighting] if each)


audition("favours favours_idea weighing", name=favoured)
audition(
    "mirrors",
    name=favoured,
    other=lambda at: at.round.letters[min(at.round.pick, at.round.rival, key=at.round.pull)],
    when=mirrors,
)
audition("weighted_head", weight=weight)
audition("on_average", weight=weight, holds=is_average)
audition("repeated", weight=weight, holds=lambda at: not is_average(at))
audition("likeness_head", holds=lambda at: isclose(weight(at), 1))
audition(
    "others_head",
    others=lambda at: sum(m.example != at.round.precedent.diamond for m in at.round.earlier),
)
audition("prior_counts rule_prior rule_gloss_prior", when=has_prior)
audition("marks_count", marked=lambda at: len(at.run.marks()))
audition("twice", when=lambda at: max(at.run.marks().values(), default=0) > 1)
audition("lives dividing", longest=lambda at: max(at.run.lives))
audition("flawless flawless_idea", TRAINED, when=lambda at: not at.run.mistakes)
audition("converged converged_idea", TRAINED, when=lambda at: at.run.converged)
audition("stopped stopped_idea", TRAINED, when=lambda at: not at.run.converged)
for learner in ("voted", "averaged"):
    audition(f"{learner} {learner}_idea {learner}_name {learner}_row", when=learner_is(learner))
audition("perceptron_row", when=learner_is("perceptron"))


def gain(at):
    """As far as the table's figures show."""
    facts = at.beat.wordings[-1].facts
    return read(facts["chosen"]) - read(facts["first"])


RESULT = {
    "groups": lambda at: at.run.test or at.run.train,
    "column": column("quality"),
    "first": lambda at: at.run.mean("first"),
    "chosen": lambda at: at.run.mean("chosen"),
    "best": lambda at: at.run.mean("best"),
    "first_right": lambda at: at.run.right("first"),
    "chosen_right": lambda at: at.run.right("chosen"),
    "better": lambda at: at.run.changed(1),
    "same": lambda at: at.run.changed(0),
    "worse": lambda at: at.run.changed(-1),
}
audition("changes changed first_mean chosen_mean first_count chosen_count charting", RESULT)
audition("gained_idea", when=lambda at: gain(at) > 0)
audition("level_idea", when=lambda at: gain(at) == 0)
audition("lost_idea", when=lambda at: gain(at) < 0)
audition("test_means", RESULT, when=lambda at: at.run.test)
audition("train_means untested", RESULT, when=lambda at: not at.run.test)
audition("chosen_to_show", when=lambda at: "testing" in at.film.timeline.acts)
