"""How a learner answers the check-up and "Play tonight", as the labels to click."""

from benchmarks.check_up import step_meaning
from cardkit.core.descriptor import describe
from cardkit.learn.check_up.contract import Form
from cardkit.learn.check_up.probes import Probe


def step_of(case: Probe, belief: str = "") -> str:
    """With no belief, or one that this question does not test, it is the right answer."""
    answer = next((a for held, a in case.astray.items() if held.name == belief), case.truth)
    return step_meaning(case, answer)


def clicks_for(case: Probe, belief: str = "") -> list[str]:
    step = step_of(case, belief)
    if case.topic.form is not Form.CARDS:
        return [step]
    face = describe(case.game).face
    return [*(face(card, case.game.rules).name for card in case.meaning(step)), "Check"]
