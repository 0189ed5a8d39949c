"""The things to click: a table to play at, puzzles, and the tools around them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    "cardkit",
    submod_attrs={
        "game_night.referee.widget": ["Referee"],
        "game_night.score_pad.widget": ["ScorePad"],
        "game_night.tonight.widget": ["Tonight"],
        "learn.check_up.practice": ["Practice"],
        "learn.check_up.widget": ["CheckUp"],
        "learn.course.widget": ["Progress"],
        "learn.puzzles.widget": ["Puzzle"],
        "learn.rulebook.widget": ["Rulebook"],
        "learn.sandbox.widget": ["Sandbox"],
        "play.replay.widget": ["Replay"],
        "play.review.widget": ["Review"],
        "play.table.widget": ["Table"],
        "play.win_chances.widget": ["WinChances"],
        "ui.hand_picker": ["HandPicker"],
        "ui.rules_form": ["RulesForm"],
    },
)
