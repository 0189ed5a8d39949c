"""Own Trumps' referee: is this move allowed, and who takes the stack? The engine tries it.

The answers are the mover's trump, what lies on the table, the colour last led, and the move: one
card, two, a trump and ``last``, or ``pass`` and then the cards in the hand.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.scene import Fact, Pile, Scene, Spot, number_face
from cardkit.game_night.referee.contract import (
    Answers,
    Hearing,
    Key,
    Reason,
    RefereeCall,
    Refereeing,
    RefereePrompt,
    colour_keys,
)
from cardkit.own_trumps.engine.cards import COLOURS, DECK
from cardkit.own_trumps.engine.events import CardsPlayed, StackTaken
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.moves import Play
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.view import View

_COLOURS = colour_keys(COLOURS)
_EMPTY_TABLE = (Key("No stack: someone passed", "passed"), Key("No stack: a new round", "opening"))


@dataclass(frozen=True)
class _Account:
    """The table as told so far."""

    rules: Rules
    names: Sequence[str] = ()
    trump: Colour | None = None
    stack: Cards = ()
    led: Colour | None = None

    def game(self, hand: Cards) -> Game:
        """The engine with ``hand`` to move. Only the top of the stack matters to a move."""
        other = next(colour for colour in COLOURS if colour is not self.trump)
        hands = [hand, [self.unused(hand)] if not hand else []]
        game = position(
            hands, [self.trump or "", other], rules=self.rules, names=["The player", "Next"]
        )
        return replace(game, _table=game._table._replace(stack=self.stack, led=self.led))

    def unused(self, hand: Cards) -> Card:
        return next(card for card in DECK.cards if card not in (*hand, *self.stack))

    def hearing(
        self,
        asking: RefereePrompt,
        cards: Cards = (),
        label: str = "Played",
        verdict: RefereeCall | None = None,
    ) -> Hearing:
        facts = (
            Fact("Your trump", self.trump or "?", self.trump),
            *([Fact("Last led", self.led, self.led)] if self.led else []),
        )
        piles = Pile("Top card", _spots(self.stack)), Pile(label, _spots(cards), main=True)
        return Hearing(Scene("", facts=facts, piles=piles), asking, verdict)

    def ask_for_card(self, prompt: str, used: Cards = (), *keys: Key) -> RefereePrompt:
        return RefereePrompt(prompt, keys, DECK.cards, spent=self.stack + used)


def _spots(cards: Cards) -> tuple[Spot, ...]:
    return tuple(Spot(number_face(card)) for card in cards)


class OwnTrumpsReferee(Refereeing[Rules, Game, View]):
    settles = "Is the move allowed, and who takes the stack?"
    who_began = "Who made the move?"

    def hear(self, rules: Rules, answers: Answers, names: Sequence[str] = ()) -> Hearing:
        account, told = _Account(rules, names), iter(answers)
        if not (trump := next(told, None)):
            return account.hearing(
                RefereePrompt(
                    f"{names[0] + ', you' if names else 'You'} made the move. What is your trump?",
                    _COLOURS,
                )
            )
        account = replace(account, trump=Colour(trump))
        if not (top := next(told, None)):
            prompt = "Which card was on top of the stack?"
            return account.hearing(account.ask_for_card(prompt, (), *_EMPTY_TABLE))
        if top not in ("passed", "opening"):
            account = replace(account, stack=(DECK.read(top),))
        if account.stack and rules.led_colour == "top":
            account = replace(account, led=account.stack[-1].colour)
        elif top != "opening":
            if not (led := next(told, None)):
                return account.hearing(RefereePrompt(_led_prompt(account), _COLOURS))
            account = replace(account, led=Colour(led))
        match tuple(told):
            case ():
                return account.hearing(
                    account.ask_for_card(
                        "Which card did you play first?", (), Key("I passed", "pass")
                    )
                )
            case ("pass", *held):
                return _passing(account, DECK.read_many(held))
            case (card, "last"):
                return _playing(account, DECK.read_many(card), was_last=True)
            case cards:
                return _playing(account, DECK.read_many(cards), was_last=False)


def _led_prompt(account: _Account) -> str:
    if account.stack:
        return "Which colour is the bottom card of the stack?"
    end = "bottom" if account.rules.led_colour == "bottom" else "top"
    return f"Which colour was the {end} card of the last stack?"


def _playing(account: _Account, cards: Cards, *, was_last: bool) -> Hearing:
    # Unless told otherwise, the player holds more: a last card has rules of its own.
    game = account.game(cards if was_last else (*cards, account.unused(cards)))
    asking = RefereePrompt("That is the whole move.")
    if len(cards) == 1 and not was_last:
        may_trump = account.stack and cards[0].colour is account.trump
        keys = [Key("It was my last card", "last")] if may_trump else []
        asking = account.ask_for_card("A second card on top? Pick it.", cards, *keys)
    alone = " on its own" if len(cards) == 1 else ""
    if refusal := game.why_not(Play(cards)):
        stays = Reason("Take the cards back. The stack stays as it was.", refusal.rule)
        reasons = (Reason(str(refusal), refusal.rule), *([stays] if account.stack else []))
        verdict = RefereeCall(f"Not allowed{alone}.", reasons, allowed=False)
        return account.hearing(asking, cards, verdict=verdict)
    after = game.play(Play(cards))
    event = next(event for event in after.events if isinstance(event, CardsPlayed))
    headline, fate = _fate_of_stack(account, after)
    verdict = RefereeCall(
        f"Allowed. {headline}".strip(), (Reason(_to_the_mover(event), event.rule), *fate)
    )
    return account.hearing(asking, cards, verdict=verdict)


def _to_the_mover(event: CardsPlayed) -> str:
    """The event's own sentence, said to the one who moved: "You beat blue 7 with blue 9." """
    return re.sub(r"\b(beat|trump|start|put)s\b", r"\1", str(replace(event, name="You")))


def _passing(account: _Account, hand: Cards) -> Hearing:
    game, rule = account.game(hand), book(account.rules)["own.pass"]
    asking = account.ask_for_card("To check the pass, pick each card in your hand.", hand)
    if refusal := game.why_not("pass"):
        verdict = RefereeCall("Not allowed.", (Reason(str(refusal), refusal.rule),), allowed=False)
        return account.hearing(asking, hand, "In your hand", verdict)
    headline, fate = _fate_of_stack(account, game.play("pass"))
    if account.rules.free_pass:
        allowed, why, asking = (
            "Allowed.",
            "You may pass at any time.",
            RefereePrompt("That is the whole move."),
        )
    elif hand:
        allowed, why = "Allowed, if that is all you hold.", "These cards give you no way to play."
    else:
        allowed, why = "Allowed, if you cannot play.", "Nobody who can play may pass."
    verdict = RefereeCall(f"{allowed} {headline}".strip(), (Reason(why, rule), *fate))
    return account.hearing(asking, hand, "In your hand", verdict)


def _fate_of_stack(account: _Account, after: Game) -> tuple[str, tuple[Reason, ...]]:
    """Who takes the stack, in short and with the reason."""
    if not account.stack:
        return "", ()
    top = account.stack[-1]
    if taken := next((event for event in after.events if isinstance(event, StackTaken)), None):
        taker = account.names[-1] if account.names else "The player before you"
        why = f"The stack goes face down to the player before you, who played {top.name}."
        return f"{taker} takes the stack.", (Reason(why, taken.rule, number_face(top)),)
    why = (
        f"The stack stays, with {after.stack[-1].name} on top. "
        "It is yours if the next player passes or starts a new one."
    )
    return "Nobody takes the stack yet.", (Reason(why, book(account.rules)["own.take"]),)
