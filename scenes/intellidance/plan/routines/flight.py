"""The leap that opens the film and closes it: in slow motion, leaving images along its arc."""

from intellidance.motion.cues import Spot, Step
from intellidance.plan.staging import formations
from intellidance.plan.staging.performer import DIM, Performer
from intellidance.plan.staging.reach import bodies
from intellidance.plan.staging.shots import Angle
from intellidance.plan.staging.stage import Stage

TAKE_OFF: Spot = -1.3, 0
_LANDING: Spot = 1.3, 0
_LEAP = Step("glissade"), Step("grand-jeté"), Step("fondu")
_UPSTAGE = -6.5
_TEMPO, _LINGERING = 0.7, 2.2  # seconds for which the images outlast the landing
_ECHOES = -0.26, 0, 0.26  # seconds from the top of the leap


def frame_flight(stage: Stage, angle: Angle = "low") -> None:
    stage.camera.frame(bodies([TAKE_OFF, _LANDING], _LEAP), angle)


def fly(stage: Stage, dancer: Performer) -> None:
    """From `TAKE_OFF`. Returns as the dancer lands."""
    run_up, leap, landing = dancer.dance_once(_LEAP, _LANDING, _TEMPO)
    for time in (run_up.peak, *(leap.peak + offset for offset in _ECHOES)):
        stage.wait_until(time)
        stage.company.copy(dancer, _LANDING).echo(
            dancer, round(landing.peak - time + _LINGERING, 2)
        )
    stage.wait_until(landing.peak)
    stage.still()


def opening_leap(stage: Stage, dancer: Performer) -> None:
    stage.company.keep_only(dancer)  # others would stand outside so close a shot
    with stage.beat("crowd.leaping"):
        frame_flight(stage, "footlights")
        dancer.go(TAKE_OFF)
        stage.mood("full")
        fly(stage, dancer)
        stage.wait("glance")


def closing_leap(stage: Stage, dancers: list[Performer], moral: str) -> None:
    """The machine, which began by marking steps, now does the opening's leap."""
    stage.title("")
    with stage.beat("finale.leaping"):
        frame_flight(stage)
        behind = formations.flanks(len(dancers), _UPSTAGE)
        stage.company.form([stage.machine, *dancers], [TAKE_OFF, *behind])
        for dancer in dancers:
            dancer.dance()
            dancer.change(light=DIM + 0.1)
        stage.mood("full")
        stage.say(moral)
        fly(stage, stage.machine)
