"""An independent check of a trace, written from the definitions and sharing no logic with them."""

from perceptron_core.verify.replay import verify
from perceptron_core.verify.report import Report

__all__ = ["Report", "verify"]
