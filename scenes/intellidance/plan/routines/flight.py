"""The leap that opens the film and closes it: in slow motion, leaving images along its arc."""

from intellidance.motion.cues import Spot, Step
from intellidance.plan.staging.performer import Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.stage import Stage

TAKE_OFF: Spot = -1.3, 0
_LANDING: Spot = 1.3, 0
_LEAP = Step("glissade"), Step("grand-jeté"), Step("fondu")
_TEMPO, _LINGERING = 0.7, 3.5
_ECHOES = -0.26, 0, 0.26  # seconds from the top of the leap


def frame_flight(stage: Stage) -> None:
    stage.camera.frame(bodies([TAKE_OFF, _LANDING], _LEAP), "low")


def fly(stage: Stage, dancer: Performer) -> None:
    """From `TAKE_OFF`. Returns as the dancer lands."""
    run_up, leap, landing = dancer.dance_once(_LEAP, _LANDING, _TEMPO)
    for time in (run_up.peak, *(leap.peak + offset for offset in _ECHOES)):
        stage.wait_until(time)
        stage.company.copy(dancer, _LANDING).echo(dancer, _LINGERING)
    stage.wait_until(landing.peak)
    stage.still()
