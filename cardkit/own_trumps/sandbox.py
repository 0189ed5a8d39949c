"""Own Trumps in the sandbox: the stack, and each seat's trump, hand and cards taken."""

from collections.abc import Sequence
from typing import ClassVar

from cardkit.core.errors import InputError
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import UNKNOWN
from cardkit.own_trumps.engine.cards import COLOURS, DECK
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.view import View
from cardkit.play.sandbox.contract import PositionCall, Sandboxing
from cardkit.play.sandbox.draft import Draft, Slot, Word, hand_slot, total_slot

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
        help = "Tap its cards, from the bottom to the top."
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
        draft = Draft(game.rules, game.names, turn=game.to_act or 0).put("stack", *game.stack)
        if not game.stack:
            draft = draft.put("led", game.led_colour).put("passes", game._table.passes or None)
        for each, hand in enumerate(game.hands):
            known = hand if seat in (None, each) else [UNKNOWN] * len(hand)
            draft = draft.put(f"hand{each}", *known).put(f"trump{each}", game.trumps[each])
        return draft.put_numbers("took", game.cards_taken).put_numbers("total", game.scores)

    def call(self, draft: Draft) -> PositionCall:
        if draft.entries == self.blank(Rules(), draft.names).entries:
            raise InputError("Give a player a card to begin.")
        taken, totals = draft.numbers("took"), draft.numbers("total")
        led = "" if draft["stack"] else draft.word("led")
        arguments = {
            "hands": [" ".join(draft[f"hand{seat}"]) for seat in draft.seats],
            "trumps": _trumps(draft),
            "stack": " ".join(draft["stack"]),
            "led": led,
            "passes": draft.number("passes") if led else None,
            "leader": draft.turn,
            "taken": taken if any(taken) else None,
            "scores": totals if any(totals) else None,
            "names": None if draft.names == DEFAULT_NAMES[: len(taken)] else list(draft.names),
            "rules": None if draft.rules == Rules() else draft.rules,
            "seed": draft.seed,
        }
        return PositionCall({key: it for key, it in arguments.items() if it})

    def game(self, draft: Draft) -> Game:
        return position(**self.call(draft).arguments)


def _trumps(draft: Draft) -> list[str]:
    """Each seat's trump. Those who have not chosen one take the colours that are left."""
    chosen = [draft.word(f"trump{seat}") for seat in draft.seats]
    free = (colour.value for colour in COLOURS if colour.value not in chosen)
    return [colour or next(free) for colour in chosen]
