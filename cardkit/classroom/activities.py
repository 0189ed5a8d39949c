"""The list of the classroom's activities, which the links, the share page and the pack all read."""

from dataclasses import dataclass
from typing import Any

from cardkit.classroom.contracts import Fairness, Rulings
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import unknown
from cardkit.core.feature import Feature
from cardkit.lab.one_card import OneCard


@dataclass(frozen=True)
class Activity:
    """A page of the site that follows a class link. ``name`` is that of its notebook."""

    name: str
    title: str
    needs: type[Feature[Any, Any, Any]] | None = None
    """The contract that a game has to fill in."""
    lesson: int | None = None
    """The plan that it belongs to. The first activity of a lesson is the pupils' own."""
    players: int | None = None
    """The number of players that it is made for."""
    follows_deal: bool = True
    follows_players: bool = True
    follows_rules: bool = True
    follows_hand: bool = False
    """Whether it reads the link's card, trump card and seat."""
    follows_position: bool = False
    follows_homework: bool = False

    def suits(self, game: Descriptor) -> bool:
        return self.needs is None or game.has(self.needs)

    def game(self) -> Descriptor:
        """The first game that it suits."""
        return next(filter(self.suits, shipped_games()))


ACTIVITIES = {
    activity.name: activity
    for activity in (
        Activity("play", "Play the same deal"),
        Activity("projector", "Projector", follows_position=True),
        Activity(
            "five_minutes",
            "The rules in five minutes",
            Rulings,
            players=4,
            follows_deal=False,
            follows_players=False,
            follows_rules=False,
        ),
        Activity(
            "rulings",
            "Lesson 1: What do the rules say?",
            Rulings,
            lesson=1,
            players=4,
            follows_players=False,
            follows_rules=False,
        ),
        Activity(
            "chance",
            "Lesson 2: One card, one chance",
            OneCard,
            lesson=2,
            players=2,
            follows_hand=True,
        ),
        Activity(
            "tally",
            "Lesson 2: The class's tallies",
            OneCard,
            lesson=2,
            players=2,
            follows_hand=True,
        ),
        Activity(
            "house_rule",
            "Lesson 3: Make the scoring fair",
            Fairness,
            lesson=3,
            players=4,
            follows_players=False,
        ),
        Activity("homework", "Homework", follows_players=False, follows_homework=True),
        Activity("marks", "Homework: your marks", follows_players=False, follows_homework=True),
    )
}


def read_activity(given: object) -> Activity:
    if not isinstance(given, str) or given not in ACTIVITIES:
        raise unknown("activity", given, ACTIVITIES)
    return ACTIVITIES[given]


def lessons() -> dict[int, list[Activity]]:
    """Each lesson's activities, by the lesson's number."""
    found: dict[int, list[Activity]] = {}
    for activity in ACTIVITIES.values():
        if activity.lesson:
            found.setdefault(activity.lesson, []).append(activity)
    return found
