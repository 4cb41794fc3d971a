"""What the verifier found, and how far it looked."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Report:
    ok: bool
    line: int | None = None  # of the first wrong event
    problem: str | None = None
    full: bool = False  # every score and every trial of a kernel was recomputed
    recomputed: tuple[str, ...] = ()
    sampled: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()  # what a user's own kernel keeps from being recomputed

    def __str__(self) -> str:
        return self.summary

    @property
    def summary(self) -> str:
        if not self.ok:
            return f"The trace is wrong at line {self.line}: {self.problem}."
        sections = {
            "Recomputed": self.recomputed,
            "Sampled": self.sampled,
            "Not checked": self.unchecked,
        }
        verdict = "The trace is verified in part." if self.unchecked else "The trace is verified."
        details = (f"{title}: {'; '.join(said)}." for title, said in sections.items() if said)
        return "\n".join([verdict, *details])
