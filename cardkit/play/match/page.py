"""The scene, news, result and score sheet for each stage of a match."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.events import GameWon, Scored
from cardkit.core.game import Open
from cardkit.core.options import RuleSet
from cardkit.core.scene import Choice, Click, Face, Picked, Scene
from cardkit.core.words import listed
from cardkit.draw.scenes import Tone
from cardkit.draw.templating import render
from cardkit.play.match.match import Match, Stage

# The table's own buttons lie among the game's. No game's steps look like these.
OURS = "the table"
GO_ON = Click(picked=(OURS, "go on"))
AGAIN = Click(picked=(OURS, "again"))


@dataclass(frozen=True)
class Remark:
    """A message under the hand."""

    text: str
    tone: Tone = "info"
    detail: str = ""


def stage_scene(match: Match, picked: Picked, *, stepping: bool, can_review: bool) -> Scene:
    """The game's scene, with the table's own question in place of the game's where it has one."""
    scene, game = match.scene(picked), match.game
    name = game.names[game.to_act or 0]
    review = _reviews(match) if can_review else []
    choices: tuple[Choice, ...]
    match match.stage:
        case Stage.PAUSE | Stage.BOT if stepping or match.stage is Stage.PAUSE:
            prompt, choices = f"{name} is next.", (Choice("Continue", GO_ON),)
        case Stage.HAND_OVER:
            prompt = f"{name}'s turn. Everyone else: look away."
            choices = (Choice(f"Show {name}'s cards", GO_ON),)
        case Stage.ROUND_OVER:
            prompt = f"Round {game.round} is over."
            choices = (Choice("Deal the next round", GO_ON), *review)
        case Stage.GAME_OVER:
            prompt, choices = "The game is over.", (Choice("Play again", AGAIN), *review)
        case _:
            return scene
    return replace(scene, prompt=prompt, choices=choices)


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


def result(match: Match) -> Markup | None:
    """The round just finished, item by item; at the end, the winner too."""
    if match.stage not in (Stage.ROUND_OVER, Stage.GAME_OVER):
        return None
    view = match.game.view(0)
    winners, headline = view.winners, ""
    if winners:
        verb = "wins!" if len(winners) == 1 else "share the win!"
        headline = f"{listed(view.names[seat] for seat in winners)} {verb}"
    order = sorted(range(len(view.names)), key=lambda s: (s not in winners, -view.scores[s]))
    return render(
        "play/match/result.html",
        headline=headline,
        names=view.names,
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


def fanned_cards(rules: RuleSet) -> list[Face]:
    """A few cards to fan out over the set-up: one of each colour, and an action card."""
    kind = describe(rules)
    deck = kind.deck(rules)
    groups = [[c for c in deck if c.colour == colour] for colour in {c.colour: 0 for c in deck}]
    cards = (group[(place * 5 + 7) % len(group)] for place, group in enumerate(groups))
    return [kind.face(card, rules) for card in cards]
