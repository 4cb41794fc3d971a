"""The checks of an audition that take the place of a classifier's."""

from intellidance.timeline.events import Marked, Told


def marks(at):
    """Dancers wear the marks that they have by then. A mistake earns two, and nothing else does."""
    due = at.marks(at.end.time)
    for example, _, figure in at.end.candidates:
        is_copy = not figure.label and at.run.labels[example]
        if not is_copy and (count := at.end.now(figure.count)) != due[example]:
            yield f"a dancer has {count:g} marks for {due[example]}"
    for figure in at.figures:
        example = at.film.wearers[figure.costume]
        if figure.label and figure.label != at.run.labels[example]:
            yield "a dancer has the other shape"
    pinned = [(each.example, each.label) for each in at.events(Marked) if each.pinned]
    earned = {"audition.pinning_round": ("best", 1), "audition.pinning_diamond": ("pick", -1)}
    if pinned != [(getattr(at.round, who), x) for who, x in filter(None, [earned.get(at.action)])]:
        yield f"{pinned} is not the trace's"
    if at.events(Told):
        count = sum(each.pinned for place in at.audition for each in place.events(Marked))
        if count != 2 * bool(at.round.step and at.round.is_mistake):
            yield f"this audition earns {count} marks"


def suspense(at):
    """No quality is in sight until the machine has picked, and it is told the truth."""
    for told in at.events(Told):
        if told.mistake != at.round.is_mistake:
            yield f"{told} is not the trace's"
        for place in (each for each in at.audition if each.index < at.index):
            inks = {each.node.ink for sight in place.sights for each in sight.everything}
            if inks & {"right", "wrong"} and place.action.startswith("audition."):
                yield f"a quality is seen before the pick, in {place}"


CHECKS = {"marks": marks, "suspense": suspense}
