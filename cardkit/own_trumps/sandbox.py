"""Own Trumps in the sandbox: the stack, and each seat's trump, hand and cards taken."""

from collections.abc import Sequence
from typing import ClassVar

from cardkit.core.cards import Cards
from cardkit.core.errors import InputError
from cardkit.core.positions import UNKNOWN
from cardkit.own_trumps.engine.cards import COLOURS, DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.view import View
from cardkit.play.sandbox.contract import PositionCall, Sandboxing
from cardkit.play.sandbox.draft import (
    DEALER,
    GONE,
    Draft,
    Slot,
    Word,
    hand_slot,
    round_slots,
    total_slot,
)

_USUAL_UNKNOWNS = 3
_COLOURS = tuple(Word(colour.title(), colour.value, colour) for colour in COLOURS)


class OwnTrumpsSandbox(Sandboxing[Rules, Game, View]):
    goals: ClassVar = {
        "play_well": "Find a good move.",
        "play_legally": "Make a move that is allowed.",
        "take_it": "Take this stack.",
        "empty_your_hand": "Play all your cards without getting stuck.",
        "score_the_most": "Score as many points as you can.",
    }

    def blank(self, rules: Rules, names: tuple[str, ...]) -> Draft:
        draft = Draft(rules, names)
        for seat in draft.seats[1:]:
            draft = draft.put(f"hand{seat}", *[UNKNOWN] * _USUAL_UNKNOWNS)
        return draft

    def slots(self, draft: Draft) -> Sequence[Slot]:
        most = len(DECK.cards)
        help = "Pick its cards, from the bottom to the top."
        slots = [Slot("stack", "Stack", help=help, cards=DECK.cards, most=most)]
        if not draft["stack"]:
            help, words = (
                "The colour last led, if somebody has just passed.",
                (*_COLOURS, Word("Nobody passed", "")),
            )
            slots.append(Slot("led", "After a pass", help=help, words=words, empty="no"))
            if draft["led"]:
                counts = tuple(Word(str(count), str(count)) for count in range(1, len(COLOURS)))
                slots.append(Slot("passes", "Passes in a row", words=counts, empty="1"))
        slots += round_slots(draft, draft.turn, DECK.cards, is_under_way=_is_under_way(draft))
        for seat, trump in enumerate(_trumps(draft)):
            slots += [
                Slot(f"trump{seat}", "Trump", seat, words=_COLOURS, empty=trump),
                Slot(
                    f"took{seat}", "Took", seat, span=range(most + 1), empty="0", noun="cards taken"
                ),
                total_slot(seat),
                hand_slot(seat, DECK.cards, most),
            ]
        return slots

    def draft(self, game: Game, seat: int | None = None) -> Draft:
        draft = Draft(game.rules, game.names, turn=game.actor).put("stack", *game.stack)
        if not game.stack:
            draft = draft.put("led", game.led_colour).put("passes", game._table.passes or None)
        for each, hand in enumerate(game.hands):
            known = hand if seat in (None, each) else [UNKNOWN] * len(hand)
            draft = draft.put(f"hand{each}", *known).put(f"trump{each}", game.trumps[each])
        draft = draft.put(GONE, *_gone(game))
        draft = draft.put_numbers("took", game.cards_taken).put_numbers("total", game.scores)
        return draft.put(DEALER, game.dealer) if _is_under_way(draft) else draft

    def would_expose(self, game: Game, seat: int) -> int | None:
        """Every card is dealt, so the last other hand holds all that the seat has not seen."""
        others = [each for each, hand in enumerate(game.hands) if hand and each != seat]
        accounted_for = sum(map(len, (*game.hands, game.stack, _gone(game))))
        return others[0] if len(others) == 1 and accounted_for == len(DECK.cards) else None

    def call(self, draft: Draft) -> PositionCall:
        if draft.entries == self.blank(Rules(), draft.names).entries:
            raise InputError("Give a player a card to begin.")
        led = "" if draft["stack"] else draft.word("led")
        arguments = draft.arguments(
            draft.turn,
            is_under_way=_is_under_way(draft),
            hands=[" ".join(draft[f"hand{seat}"]) for seat in draft.seats],
            trumps=_trumps(draft),
            stack=" ".join(draft["stack"]),
            led=led,
            passes=led and draft.number("passes"),
        )
        return PositionCall(arguments)

    def game(self, draft: Draft) -> Game:
        return position(**self.call(draft).arguments)


def _is_under_way(draft: Draft) -> bool:
    return bool(draft["stack"] or draft["led"] or any(draft.numbers("took")))


def _gone(game: Game) -> Cards:
    """The cards that everyone has seen played and taken in this round."""
    return DECK.sort(tuple(set(game._table.played).difference(game.stack)))


def _trumps(draft: Draft) -> list[str]:
    """Each seat's trump. Those who have not chosen one take the colours that are left."""
    chosen = [draft.word(f"trump{seat}") for seat in draft.seats]
    free = (colour.value for colour in COLOURS if colour.value not in chosen)
    return [colour or next(free) for colour in chosen]
