"""Own Trumps' coach: one sentence for a move, on what it does to the stack and leaves on top.

Every claim is a fact that the seat can check on the table. None is an estimate.
"""

from cardkit.bots.coach import Coach
from cardkit.core.cards import Cards
from cardkit.core.game import Move
from cardkit.core.words import capital, counted
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.legality import beats, legal_plays, rule_allowing
from cardkit.own_trumps.engine.moves import Play
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View

_FEW = 2


class OwnTrumpsCoach(Coach[Rules, Game, View]):
    opponents_slip = True

    def advise(self, view: View, move: Move) -> str:
        assert isinstance(move, Play)
        if not move.cards:
            is_forced = len(view.legal_moves()) == 1
            return "Pass: you have no card to play." if is_forced else "Pass, and keep your cards."
        first, top = move.cards[0].name, view._table.top
        then = f", then put {move.cards[1].name} on top" if move.cards[1:] else ""
        rule_id = rule_allowing(view._table, view.hand, move)
        if top is None or rule_id == "own.new-stack":
            return f"Start a {'new stack' if top else 'stack'} with {first}{then}."
        if rule_id == "own.beat":
            return f"Play {first}, which beats {top.name}."
        return f"Trump with {first}{then}."

    def why(self, view: View, move: Move) -> str:
        """
        >>> from cardkit import own_trumps
        >>> game = own_trumps.position(["B7 O8", "B14 G6"], trumps="RG").play("B7")
        >>> OwnTrumpsCoach().why(game.view(1), game.legal_moves()[-1])
        'Blue 14 beats blue 7 without spending a trump, and Ada cannot hold a higher blue.'
        """
        assert isinstance(move, Play)
        plays = legal_plays(view._table, view.hand)
        if not move.cards:
            if len(plays) == 1:
                return "You have no card to play here, so you must pass."
            return f"Passing keeps your cards for later, and {_gift(view)}."
        is_last = len(move.cards) == len(view.hand)
        then = "no card is left to count against you" if is_last else _on_top(view, move)
        return f"{capital(_does(view, move))}, and {then}."

    def when(self, view: View) -> str:
        return f"{counted(len(view.hand), 'card')} in hand"

    def cards(self, move: Move) -> Cards:
        return move.cards if isinstance(move, Play) else ()

    def one_round(self, view: View) -> Rules:
        return view.rules.replace(rounds=1)


def _gift(view: View) -> str:
    if not view.stack:
        return "gives nothing away"
    taker = view.names[view._table.setting.right_of(view.seat)]
    return f"gives {taker} {counted(len(view.stack), 'card')}"


def _does(view: View, play: Play) -> str:
    first, top = play.cards[0], view._table.top
    rule_id = rule_allowing(view._table, view.hand, play)
    if rule_id == "own.new-stack":
        return f"a new stack {_gift(view)} {'but' if top else 'and'} sheds two of your cards"
    if top is None:
        higher = sum(beats(card, first) for card in view.hand)
        if higher:
            kept = counted(higher, f"higher {first.colour} card")
            return f"starting with {first.name} keeps {kept} in your hand"
        is_only = sum(card.colour is first.colour for card in view.hand) == 1
        return f"{first.name} is your {'only' if is_only else 'highest'} {first.colour}"
    stake = f"keeps the stack of {counted(len(view.stack), 'card')} in play"
    beaters = [card for card in view.hand if beats(card, top)]
    if rule_id != "own.beat":
        trumping = f"trumping with {first.name} {stake}"
        return trumping if beaters else f"nothing you hold beats {top.name}, but {trumping}"
    lowest = len(beaters) > 1 and first == beaters[0]
    does = f"{first.name} {'is your lowest card that ' if lowest else ''}beats {top.name}"
    return does + (
        f" and so {stake}" if first.colour is view.trump else " without spending a trump"
    )


def _on_top(view: View, play: Play) -> str:
    top, left = play.cards[-1], view._table.setting.left_of(view.seat)
    name = view.names[left]
    if not view.cards_held[left]:
        return f"{name} has no cards to answer with"
    higher = sum(beats(card, top) for card in view.unseen)
    than = f" than {top.name}" if len(play.cards) == 2 else ""
    if not higher:
        return f"{name} cannot hold a higher {top.colour}{than}"
    if top.colour is view.trumps[left]:
        return f"to beat {top.name}, {name} would have to spend a trump"
    if len(play.cards) == 2 and higher > _FEW:
        return f"you are rid of {top.name}, which {higher} unseen cards beat"
    only = "only " if higher <= _FEW else ""
    return f"{only}{counted(higher, 'unseen card')} can beat {top.name}"
