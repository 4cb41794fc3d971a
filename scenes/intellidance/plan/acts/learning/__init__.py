"""How the machine learns: step by step, and then what each learner keeps."""

from intellidance.plan.acts.learning.act import learning

__all__ = ["learning"]
