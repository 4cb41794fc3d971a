"""How the repertoire moves, and how quickly it is posed: `python benchmarks/motion.py`."""

import random
import time
from itertools import cycle
from typing import get_args

import numpy as np

from intellidance.motion.cues import MACHINE, Cue, Dance, Gesture, Style, Travel
from intellidance.motion.perform import perform, phrase_seconds, travel_seconds
from intellidance.motion.skeleton import Joint
from intellidance.motion.steps.repertoire import movements

FPS = 30
WIDTH = 4.2
LEFT, RIGHT = (0.0, 0.0), (WIDTH, 0.0)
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


def report_smoothness(title: str, cues: list[Cue]) -> None:
    seconds = sum(cue.seconds for cue in cues)
    poses = perform(cues, np.arange(0, seconds, 1 / FPS))
    speed, push = (np.linalg.norm(np.diff(poses, n, axis=0), axis=-1) * FPS**n for n in (1, 2))
    fastest = speed[:, [*WRISTS, *ANKLES, Joint.HEAD, Joint.PELVIS]].max(axis=1)
    stops = np.count_nonzero((fastest[1:] < 0.25) & (fastest[:-1] >= 0.25))
    print(f"{title}, {seconds} s")
    print(f"  stops a second {stops / seconds:.2f}; frozen {np.mean(fastest < 0.02):.1%}")
    print("  wrist speed, median and 99%", np.percentile(speed[:, WRISTS], [50, 99]).round(2))
    for name, joints in (("wrist", WRISTS), ("ankle", ANKLES)):
        print(f"  {name} acceleration, 99% {np.percentile(push[:, joints], 99):.0f}")


def on_the_spot(hesitancy: float) -> list[Cue]:
    steps = tuple(step for movement in movements().values() for step in movement.steps)
    return [Dance(phrase_seconds(steps), (0, 0), steps, hesitancy=hesitancy)]


def to_and_fro() -> list[Cue]:
    ways = cycle([(LEFT, RIGHT), (RIGHT, LEFT)])
    return [
        Dance(phrase_seconds(movement.steps, WIDTH), at, movement.steps, to=to)
        for movement, (at, to) in zip(movements().values(), ways, strict=False)
    ]


def entrances() -> list[Cue]:
    return [
        Travel(travel_seconds(WIDTH, style), path, manner, style)
        for style in get_args(Style)
        for manner in (0, MACHINE)
        for path in ((LEFT, RIGHT), (RIGHT, LEFT))
    ]


if __name__ == "__main__":
    speed_of_posing()
    report_smoothness("All 24 movements on the spot", on_the_spot(0))
    report_smoothness("The same, hesitant", on_the_spot(1))
    report_smoothness("Each across the floor", to_and_fro())
    report_smoothness("Each style of travel", entrances())
