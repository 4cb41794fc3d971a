"""A cloud of possible pieces dwarfs the marked."""

from intellidance.explain.cloud import feature_count, sample_names
from intellidance.explain.run import Run
from intellidance.plan.casting import Casting
from intellidance.plan.components.arranging import column
from intellidance.plan.components.labels import Label
from intellidance.plan.components.plots import Cloud
from intellidance.plan.programme import act
from intellidance.plan.routines.gathering import in_a_vee
from intellidance.plan.routines.marks import marked
from intellidance.plan.staging.company import phrases
from intellidance.plan.staging.reach import bodies, sustained
from intellidance.plan.staging.stage import Stage

_DANCERS, _SPECKS = 4, 900


@act(order=8, look="night", rank=lambda run: 12 if run.has_plain_features and run.memorises else 6)
def memory(stage: Stage, run: Run, casting: Casting) -> None:
    dancers = marked(stage, run, casting.marked[:_DANCERS])
    with stage.beat("memory.fading"):
        stage.headline("memory.dancers_idea")
        spots = in_a_vee(stage, dancers, 1.0, steps=sustained(phrases(dancers)))
        stage.say("memory.ask")
        stage.say("memory.dancers" if dancers else "memory.nobody", marked=run.end.marked)

    found = feature_count(run)
    count = stage.text(f"memory.{found.bound}", count=found.text)
    with stage.beat("memory.clouding", count=count):
        stage.headline("memory.cloud_idea")
        middle = column(
            Label(count, "large", width=900), stage.label("memory.fragments", "lead"), gap="none"
        )
        specks = min(found.exact or _SPECKS, _SPECKS)
        cloud = stage.place(Cloud(middle, sample_names(casting.pairs), specks))
        stage.camera.frame(bodies(spots), "low", seconds=2.5)
        line = "unknown" if found.bound == "uncounted" else "few" if found.is_few else "cloud"
        stage.say(f"memory.{line}", count=count)
        stage.wait("moment")  # for the camera to make room
        cloud.show()
        if not (found.is_few or run.has_plain_features):
            stage.say("memory.hard_to_read")
            stage.headline("memory.opaque_idea")
