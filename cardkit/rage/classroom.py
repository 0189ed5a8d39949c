"""Rage in the classroom: what the projector asks, tricks to rule on, and four ways to play."""

from collections.abc import Callable
from types import MappingProxyType

from cardkit.classroom.contracts import Character, Dilemma, Fairness, Polling, Rulings
from cardkit.core.cards import Colour
from cardkit.core.chance import Chance
from cardkit.core.events import Event
from cardkit.core.game import Move
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.scene import Pile, Spot, number_face
from cardkit.rage.engine.cards import HIGHEST
from cardkit.rage.engine.events import TrickTaken
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Bid
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.start import position
from cardkit.rage.engine.view import View

_WINNING = ("rage.win-led", "rage.win-trump")


class RagePolling(Polling[Rules, Game, View]):
    prize = "trick"
    can_be_nobody = True

    def taker(self, event: Event) -> int | None:
        return event.taken.seat if isinstance(event, TrickTaken) else None

    def is_bid(self, move: Move) -> bool:
        return isinstance(move, Bid)


def _trick(*orders: str, stock: str = "") -> Callable[[Rules, Chance], Game]:
    """One of some tricks, in which ``t`` is trump, ``a`` and ``b`` are other colours, and the
    numbers ``low``, ``mid`` and ``high`` are in that order. Everyone has bid 1."""

    def deal(rules: Rules, chance: Chance) -> Game:
        colours = [colour.letter for colour in chance.shuffled(list(Colour))]
        turned, *numbers = chance.shuffled(range(HIGHEST + 1))[:4]
        words = dict(zip("tab", colours, strict=False))
        words |= zip(("low", "mid", "high"), map(str, sorted(numbers)), strict=True)
        moves = chance.choice(orders).format(**words).split()
        return position(
            [move.partition("=")[0] for move in moves],
            trump=f"{words['t']}{turned}",
            stock=stock.format(**words),
            bids=[1] * len(moves),
            rules=rules,
            names=chance.shuffled(DEFAULT_NAMES)[: len(moves)],
        ).play(*moves)

    return deal


class RageRulings(Rulings[Rules, Game, View]):
    opening = position(["R12 B4 Y3", "R7 B9 Y14", "R2 G1 P15"], trump="G5", bids=[1, 1, 1]).play(
        "R12", "R7", "R2", "B4", "B9", "G1", "P15", "Y3", "Y14"
    )
    dilemmas = (
        Dilemma(
            title="The biggest number",
            deal=_trick(
                "{a}{low} {a}{mid} {b}{high}",
                "{a}{mid} {b}{high} {a}{low}",
                "{a}{low} {b}{high} {a}{mid}",
            ),
            quotes=_WINNING,
            rule="rage.win-led",
        ),
        Dilemma(
            title="Twins",
            deal=_trick("{a}{high} {a}{low} wild={a}{high}", "{a}{low} {a}{mid} wild={a}{mid}"),
            quotes=("rage.win-led", "rage.wild"),
            rule="rage.wild-tie",
            option="wild_tie",
            readings=(
                ("first", "Of two cards alike, the first is higher."),
                ("last", "Of two cards alike, the last is higher."),
            ),
        ),
        Dilemma(
            title="A Wild and a trump",
            deal=_trick("{a}{high} wild={a}16 {t}{low}", "{a}{mid} {t}{low} wild={a}16"),
            quotes=("rage.wild", "rage.win-trump"),
            rule="rage.win-trump",
        ),
        Dilemma(
            title="No colour at all",
            deal=_trick("bonus mad bonus", "mad bonus mad", "bonus bonus mad"),
            quotes=("rage.win-led", "rage.no-win", "rage.bonus"),
            rule="rage.colourless",
            option="colourless_trick",
            arguable=True,
            readings=(
                ("nobody", "A trick with no colour goes to nobody."),
                ("leader", "A trick with no colour goes to whoever led it."),
            ),
        ),
        Dilemma(
            title="Out, then Change",
            deal=_trick(
                "{a}{high} out change {b}{low}", "{a}{mid} {b}{high} out change", stock="{b}{mid}"
            ),
            quotes=("rage.out", "rage.change", *_WINNING),
            rule="rage.change-after-out",
            option="change_after_out",
            arguable=True,
            readings=(
                (False, "After an Out, a Change does nothing."),
                (True, "After an Out, a Change turns up a new trump."),
            ),
        ),
    )

    def hidden(self, game: Game) -> tuple[Pile, ...]:
        return tuple(
            Pile("Top of the stock", (Spot(number_face(card)),)) for card in game.stock[:1]
        )


class RageFairness(Fairness[Rules, Game, View]):
    cast = (
        Character("Careful", "looks at the cards and the scoring, bids and plays for it", "shrewd"),
        Character("Zero", "always bids 0, and tries to make it", "zero"),
        Character("Greedy", "always bids every trick, and tries to make it", "greedy"),
        Character("Lucky", "bids and plays at random", "random"),
    )
    # Four rounds, so that each of the four leads once.
    short = MappingProxyType({"hand_sizes": (4, 3, 2, 1), "bonus_cards": 0, "mad_cards": 0})
    levers = ("trick_points", "exact_points", "zero_bid_points", "miss_points")
    example = MappingProxyType({"zero_bid_points": 2})
