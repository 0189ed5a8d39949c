"""The scene, news, result and score sheet for each stage of a match."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from cardkit.bots.hints import Hint, faces
from cardkit.core.events import GameWon, Scored
from cardkit.core.game import Open
from cardkit.core.scene import Choice, Click, Picked, Scene
from cardkit.core.words import listed
from cardkit.draw.old_scenes import Tone
from cardkit.draw.templating import render
from cardkit.play.match.match import Match, Stage

# The table's own buttons lie among the game's. No game's steps look like these.
OURS = "the table"
GO_ON = Click(picked=(OURS, "go on"))
AGAIN = Click(picked=(OURS, "again"))
ONWARD = Click(picked=(OURS, "onward"))
CHANCES = Click(picked=(OURS, "chances"))


@dataclass(frozen=True)
class Remark:
    """A message under the hand."""

    text: str
    tone: Tone = "info"
    detail: str = ""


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


ORDINARY = Occasion()


@dataclass(frozen=True)
class Offers:
    """Which of the table's own buttons the felt may show."""

    stepping: bool
    review: bool
    chances: bool


def stage_scene(match: Match, picked: Picked, offers: Offers, occasion: Occasion) -> Scene:
    """The game's scene, with the table's own question in place of the game's where it has one."""
    scene, game = match.scene(picked), match.game
    name = game.names[game.to_act or 0]
    review = _reviews(match) if offers.review else []
    choices: tuple[Choice, ...]
    match match.stage:
        case Stage.PAUSE | Stage.BOT if offers.stepping or match.stage is Stage.PAUSE:
            prompt, choices = f"{name} is next.", (Choice("Continue", GO_ON),)
        case Stage.HAND_OVER:
            prompt = f"{name}'s turn. Everyone else: look away."
            choices = (Choice(f"Show {name}'s cards", GO_ON),)
        case Stage.ROUND_OVER:
            prompt = f"Round {game.round} is over."
            chances = [Choice("Can I still win?", CHANCES, quiet=True)] if offers.chances else []
            choices = (Choice("Deal the next round", GO_ON), *review, *chances)
        case Stage.GAME_OVER:
            prompt, choices = "The game is over.", (*_ways_on(match, occasion), *review)
        case _:
            return scene
    return replace(scene, prompt=prompt, choices=choices)


def _ways_on(match: Match, occasion: Occasion) -> list[Choice]:
    if not occasion.onward:
        return [Choice("Play again", AGAIN)]
    if _a_person_won(match):
        return [Choice(occasion.onward, ONWARD), Choice("Play again", AGAIN, quiet=True)]
    return [Choice("Play again", AGAIN), Choice(occasion.onward, ONWARD, quiet=True)]


def _a_person_won(match: Match) -> bool:
    return bool(set(match.game.winners) & set(match.seating.humans))


def _reviews(match: Match) -> list[Choice]:
    humans, names = match.seating.humans, match.game.names
    return [
        Choice(
            "Review my play" if len(humans) == 1 else f"Review {names[seat]}'s play",
            Click(picked=(OURS, f"review {seat}")),
            quiet=True,
        )
        for seat in humans
    ]


def latest_news(match: Match, *, commentary: bool) -> Remark:
    """The news. Points and the winner are left to the result, which sets them out."""
    news = match.news
    if match.game.round_is_over:
        news = tuple(event for event in news if not isinstance(event, Scored | GameWon))
    rule = next((event.rule for event in news if event.pauses), news[-1].rule if news else None)
    return Remark(" ".join(map(str, news)), detail=str(rule) if commentary and rule else "")


def with_advice(scene: Scene, match: Match, advice: Hint) -> Scene:
    """The scene with the hint's cards, or else its button, marked."""
    view = match.game.view(match.viewer or 0)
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


def hand_over(match: Match) -> Markup | None:
    """Face-down cards, which lie under the finger that has just played while the screen changes
    hands. The style sheet moves the button that shows the next hand to the felt's far side."""
    if match.stage is not Stage.HAND_OVER:
        return None
    held = len(match.game.view(match.game.to_act or 0).hand)
    return render("play/match/hand_over.html", held=held)


def result(match: Match, occasion: Occasion) -> Markup | None:
    """The round just finished, item by item; at the end, the winner too."""
    if match.stage not in (Stage.ROUND_OVER, Stage.GAME_OVER):
        return None
    view, humans = match.game.view(0), match.seating.humans
    winners, headline = view.winners, ""
    triumph = _a_person_won(match) or not humans
    if winners:
        verb = "wins!" if len(winners) == 1 else "share the win!"
        headline = f"{listed(view.names[seat] for seat in winners)} {verb}"
    if winners and occasion.lesson and view.round == 1 and len(humans) == 1:
        if any(fact.good for fact in match.scene().players[humans[0]].facts):
            winners, headline, triumph = (), "You made your bid!", True
        elif not triumph:
            winners, headline = (), "The round is over"
    order = sorted(range(len(view.names)), key=lambda s: (s not in winners, -view.scores[s]))
    return render(
        "play/match/result.html",
        headline=headline,
        triumph=triumph,
        names=view.names,
        humans=humans,
        scores=view.scores,
        winners=winners,
        order=order,
        tallies=view.score_sheet[-1] if view.score_sheet else (),
        tallies_round=view.round,
    )


def score_sheet(table: Open) -> Markup:
    sheet = table.score_sheet
    so_far = [
        score - sum(tallies[seat].total for tallies in sheet)
        for seat, score in enumerate(table.scores)
    ]
    return render(
        "play/match/sheet.html", names=table.names, sheet=sheet, so_far=so_far, scores=table.scores
    )
