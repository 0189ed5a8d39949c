"""Rage's ladder: number cards, then one kind of action card at a time, then better opponents."""

from collections.abc import Sequence
from itertools import count

from cardkit.core.cards import Cards
from cardkit.core.chance import key
from cardkit.core.words import counted
from cardkit.play.table.ladder import Ladder, Level
from cardkit.rage.engine.cards import BONUS, CHANGE, MAD, OUT, WILD, copies
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.start import new_game
from cardkit.rage.engine.view import View

_IN_ORDER = (BONUS, MAD, CHANGE, OUT, WILD)
_PLAYERS = 3
_FIRST_HANDS = (3, 4, 5)
_HANDS = (5, 4, 3)


class RageLadder(Ladder[Rules, Game, View]):
    def levels(self, box: Rules) -> Sequence[Level]:
        bonus, mad = counted(box.bonus_points, "point"), counted(-box.mad_points, "point")
        challenge = counted(-box.challenge_points, "point")
        does = {
            BONUS: f"Whoever takes a trick with a Bonus in it gets {bonus}.",
            MAD: f"Whoever takes a trick with a Mad in it loses {mad}.",
            CHANGE: "A Change turns up a new trump.",
            OUT: f"After an Out, there is no trump for the rest of the {box.out_lasts}.",
            WILD: "A Wild counts as any colour and number that you choose.",
        }
        start = "Say how many tricks you will take, then try to take exactly that many."
        cheats = f"Now the bots may cheat. Challenge one, and whoever is wrong loses {challenge}."
        return (
            Level("numbers", "Number cards", start, players=2),
            *(
                Level(card.action, card.action.title(), does[card], _PLAYERS)
                for card in _IN_ORDER
                if copies(card, box)
            ),
            Level("steady", "Steady bots", "These two try to make their bids.", _PLAYERS, "steady"),
            Level("cheats", "Cheats", cheats, _PLAYERS, "steady", cheats=True),
            Level(
                "shrewd", "Shrewd bots", "These two bid for the most points.", _PLAYERS, "shrewd"
            ),
            Level("expert", "Experts", "These two think ahead. Good luck!", _PLAYERS, "expert"),
        )

    def deal(self, level: Level, box: Rules, names: Sequence[str], seed: int) -> Game:
        if level.key == "numbers":
            new, hands = None, _FIRST_HANDS
            left_out: Cards = _IN_ORDER
        else:
            new = next((card for card in _IN_ORDER if card.action == level.key), None)
            left_out, hands = _IN_ORDER[_IN_ORDER.index(new) + 1 :] if new else (), _HANDS
        rules = box.replace(hand_sizes=hands, **{f"{card.action}_cards": 0 for card in left_out})
        games = (new_game(names, key(seed, attempt), rules) for attempt in count())
        return next(game for game in games if new is None or new in game.hands[0])
