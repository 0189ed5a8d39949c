"""Simulated pupils, who do a homework by its buttons."""

import json
import re
from pathlib import Path

from cardkit.files import shelf
from cardkit.learn.puzzles.number_goals import Typing
from tests.clicking import click, control, labels, settle, text
from tests.solving import buttons_for

SAMPLES = Path(__file__).with_name("samples")


def install(sample, home, old_name):
    """Put a frozen record where the release that wrote it kept it."""
    content = (SAMPLES / sample).read_bytes()
    is_kept = sample.startswith("kept")
    path = shelf.as_copy(json.loads(content)).path if is_kept else home / old_name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def sit_down(hand_in, name):
    if "Someone else's turn" in labels(hand_in):
        click(hand_in, "Someone else's turn")
    control(hand_in, "Your name or number").value = name
    if "Yes, go on" in labels(hand_in):
        click(hand_in, "Yes, go on")


def buttons(question, steps):
    return [*steps[0], "Check"] if isinstance(question, Typing) else buttons_for(question, steps)


def steps_for(question, right):
    return next(answer.steps for answer in question.answers() if answer.right == right)


def answer(hand_in, right=True):
    """Answer the puzzle on show."""
    question = hand_in.attempt.question
    for label in buttons(question, steps_for(question, right)):
        click(hand_in, label)
        settle(hand_in)


def step_of(probe, belief=None):
    """What someone would answer who has this one wrong belief, named as the game names it."""
    meant = next((said for b, said in probe.astray.items() if b.name == belief), probe.truth)
    return next(step for step in probe.question.options() if probe.meaning(step) == meant)


def answer_check_up(hand_in, belief=None):
    probe = hand_in.attempt.probe
    click(hand_in, *buttons(probe.question, (step_of(probe, belief),)))


def do_homework(hand_in, name, wrong=(), belief=None):
    """Miss the questions with the ``wrong`` numbers, hold the ``belief``, and give the code."""
    sit_down(hand_in, name)
    while place := re.search(r"Question (\d+) of", text(hand_in)):
        answer(hand_in, int(place[1]) not in wrong)
        click(hand_in, "Next")
    while hand_in.attempt:
        answer_check_up(hand_in, belief)
    return hand_in.code
