"""The parts of a match's page: its news, result, score sheet and log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardkit.bots.hints import Hint, faces
from cardkit.core.events import Event, GameWon, Scored
from cardkit.core.game import View
from cardkit.core.rule import Rule
from cardkit.core.scene import Scene
from cardkit.core.words import listed
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page
from cardkit.play.match.match import Match


@dataclass(frozen=True)
class Occasion:
    """What a match is played for. ``title`` and ``note`` stand above the felt.

    ``level`` is the key of the ladder's level, and ``onward`` the label of the way on from it.
    A ``lesson`` of one round is about the learner's own play, and not about who won.
    """

    title: str = ""
    note: str = ""
    level: str = ""
    onward: str = ""
    lesson: bool = False


class Head(Page, template="play/match/head.html"):
    """Above the felt. ``stand_ins`` are the players whose own bots could not be saved."""

    occasion: Occasion
    stand_ins: Sequence[str]


class Advice(Message):
    """A hint, of which a screen reader says only the ``summary``."""

    summary: str = ""

    @property
    def spoken(self) -> str:
        return self.summary


class HandOver(Page, template="play/match/hand_over.html"):
    """Face-down cards, which lie under the finger that has just played while the screen changes
    hands. The style sheet moves the button that shows the next hand to the felt's far side."""

    held: int


class Result(Page, template="play/match/result.html"):
    """The round just finished, item by item; at the end, the winners too."""

    view: View
    humans: Sequence[int]
    winners: Sequence[int]
    headline: str
    has_trophy: bool

    @property
    def order(self) -> list[int]:
        scores = self.view.scores
        return sorted(range(len(scores)), key=lambda s: (s not in self.winners, -scores[s]))


class Sheet(Page, template="play/match/sheet.html"):
    view: View
    in_view: bool

    @property
    def so_far(self) -> list[int]:
        """The points of the round in play, as from a challenge."""
        return [
            score - sum(tallies[seat].total for tallies in self.view.score_sheet)
            for seat, score in enumerate(self.view.scores)
        ]


class Log(Page, template="play/match/log.html"):
    """``news`` says how many of the last events are new."""

    events: Sequence[Event]
    news: int
    more: Button | None
    in_view: bool


def _news(match: Match) -> list[Event]:
    """Points and the winner are left to the result, which sets them out."""
    is_over = match.game.round_is_over
    return [event for event in match.news if not (is_over and isinstance(event, Scored | GameWon))]


def latest_news(match: Match, occasion: Occasion) -> Message:
    """A lesson says "you" to its one learner."""
    humans = match.seating.humans
    you = match.game.names[humans[0]] if occasion.lesson and len(humans) == 1 else ""
    return Message(" ".join(event.told_to(you) for event in _news(match)))


def rule_behind_news(match: Match) -> Rule | None:
    news = _news(match)
    return next((event.rule for event in news if event.pauses), news[-1].rule if news else None)


def with_advice(scene: Scene, view: View, advice: Hint) -> Scene:
    """The scene with the hint's cards, or else its button, marked."""
    wanted = [face.name for face in faces(view, advice.move)]
    hand = []
    for spot in scene.hand:
        name = spot.face.name if spot.face else ""
        hand.append(replace(spot, advised=name in wanted))
        wanted = [each for each in wanted if each != name]
    choices = (replace(c, advised=c.click.move == str(advice.move)) for c in scene.choices)
    return replace(scene, hand=tuple(hand), choices=tuple(choices))


def cleared_for_result(scene: Scene) -> Scene:
    """The scene without what a round's result makes needless: plaques, hand and empty piles."""
    piles = tuple(pile for pile in scene.piles if pile.spots)
    return replace(scene, seat=None, players=(), hand=(), facts=(), piles=piles)


def result(match: Match, occasion: Occasion) -> Result:
    view, humans = match.game.view(0), match.seating.humans
    winners, headline = view.winners, ""
    has_trophy = match.a_person_won or not humans
    if winners:
        verb = "wins!" if len(winners) == 1 else "share the win!"
        headline = f"{listed(view.names[seat] for seat in winners)} {verb}"
    if winners and occasion.lesson and view.round == 1 and len(humans) == 1:
        if any(fact.good for fact in match.scene().players[humans[0]].facts):
            winners, headline, has_trophy = (), "You made your bid!", True
        elif not has_trophy:
            winners, headline = (), "The round is over"
    return Result(view, humans, winners, headline, has_trophy)
