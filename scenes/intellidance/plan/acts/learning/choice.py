"""Which kernel this is, and why, where the machine chose it."""

from intellidance.explain.run import Run
from intellidance.plan.staging.stage import Stage


def say_choice(stage: Stage, run: Run) -> None:
    choice, first = run.trace.choice, run.trace.bases[0]
    if choice.reason != "given":
        kind = "straight" if first.parameters.get("degree") == 1 else first.name
        kind = "long_runs" if kind == "ngram" and first.parameters["min_length"] > 1 else kind
        kernel = stage.text(f"choice.{kind}", **run.kernel_facts)
        stage.say(
            f"choice.{choice.reason.replace('-', '_')}", kernel=kernel, tried=len(choice.candidates)
        )
    if run.memorises:
        stage.say("choice.own_step")
