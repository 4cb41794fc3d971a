"""How the repertoire moves, and how quickly it is posed: `python benchmarks/motion.py`."""

import random
import time

import numpy as np

from intellidance.motion.cues import Cue, Dance, Gesture, Travel
from intellidance.motion.perform import perform, phrase_seconds
from intellidance.motion.skeleton import Joint
from intellidance.motion.steps.repertoire import movements

FPS = 30
WRISTS, ANKLES = [Joint.L_WRIST, Joint.R_WRIST], [Joint.L_ANKLE, Joint.R_ANKLE]


def speed_of_posing() -> None:
    rng, repertoire = random.Random(0), list(movements().values())
    company: list[list[Cue]] = []
    for number in range(17):
        steps = tuple(step for movement in rng.sample(repertoire, 3) for step in movement.steps)
        spot = (number, 0)
        entrance = Travel(2, ((number - 2, -1), spot))
        company.append([entrance, Dance(12, spot, steps), Gesture(8, spot, manner=number)])
    for label in ("first time", "again"):
        started = time.process_time()
        for cues in company:
            perform(cues, 1 + np.arange(180) / FPS)
        print(f"17 dancers, 180 frames, {label}: {time.process_time() - started:.3f} s of CPU")


def yardsticks() -> None:
    steps = tuple(step for movement in movements().values() for step in movement.steps)
    seconds = phrase_seconds(steps)
    poses = perform([Dance(seconds, (0, 0), steps)], np.arange(0, seconds, 1 / FPS))
    speed, push = (np.linalg.norm(np.diff(poses, n, axis=0), axis=-1) * FPS**n for n in (1, 2))
    fastest = speed[:, [*WRISTS, *ANKLES, Joint.HEAD, Joint.PELVIS]].max(axis=1)
    stops = np.count_nonzero((fastest[1:] < 0.25) & (fastest[:-1] >= 0.25))
    print(f"All 24 movements, {seconds} s")
    print(f"  stops a second {stops / seconds:.2f}; frozen {np.mean(fastest < 0.02):.1%}")
    print("  wrist speed, median and 99%", np.percentile(speed[:, WRISTS], [50, 99]).round(2))
    for name, joints in (("wrist", WRISTS), ("ankle", ANKLES)):
        print(f"  {name} acceleration, 99% {np.percentile(push[:, joints], 99):.0f}")


if __name__ == "__main__":
    speed_of_posing()
    yardsticks()
