"""A check-up as it is kept: its rules, its seed and the answers, from which it is sat again."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.core.words import counted
from cardkit.files.kept import Kept
from cardkit.files.shelf import DAMAGE
from cardkit.learn.check_up.contract import Form
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe, deal_probes
from cardkit.learn.course.index import step_key

_OTHER_QUESTIONS = "That check-up cannot be shown, as its questions are no longer the same."


@dataclass(frozen=True)
class Sitting:
    """Each of ``answers`` is a question's key and the step that was clicked."""

    rules: RuleSet
    seed: int
    answers: tuple[tuple[str, str], ...] = ()
    right: int = 0
    finished: bool = False

    def __post_init__(self) -> None:
        read_seed(self.seed)

    @property
    def title(self) -> str:
        asked = len(self.answers)
        score, so_far = f"{self.right} of {asked} right", f"{counted(asked, 'answer')} so far"
        return f"{describe(self.rules).title} check-up: {score if self.finished else so_far}"

    def at(self, now: Diagnosis) -> Sitting:
        answers = tuple(
            (_key(each.probe), _seats(each.probe).get(each.step, each.step)) for each in now.given
        )
        right = sum(each.right for each in now.given)
        return replace(self, answers=answers, right=right, finished=now.next_probe is None)

    def moments(self) -> tuple[Diagnosis, ...]:
        """The check-up at its start, and after each answer. Raises InputError."""
        probes = tuple(each.with_my_name() for each in deal_probes(self.rules, self.seed))
        moments = [Diagnosis.start(probes)]
        for key, answer in self.answers:
            probe = moments[-1].next_probe
            if probe is None or _key(probe) != key:
                raise InputError(_OTHER_QUESTIONS)
            step = {seat: name for name, seat in _seats(probe).items()}.get(answer, answer)
            try:
                if probe.question.judge(step) is None:
                    raise ValueError
                moments.append(moments[-1].answered(step))
            except DAMAGE:
                raise InputError(_OTHER_QUESTIONS) from None
        return tuple(moments)


def _key(probe: Probe) -> str:
    return step_key(probe.game, probe.goal.name)


def _seats(probe: Probe) -> dict[str, str]:
    """A player is kept by seat, because the learner's name can change."""
    names = probe.game.names if probe.topic.form in (Form.TAKER, Form.NEXT) else ()
    return {name: f"seat {seat}" for seat, name in enumerate(names)}


def kept_sittings(game: object) -> Kept[Sitting]:
    return Kept(Sitting, f"check_ups/{describe(game).name}", title=lambda each: each.title)
