"""Rage in the sandbox: trump, the trick, the top of the stock, and each seat's hand and bid."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import Chance
from cardkit.core.errors import InputError
from cardkit.core.positions import UNKNOWN, known_cards, read_remembered
from cardkit.play.sandbox.contract import PositionCall, Sandboxing, round_of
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
from cardkit.rage.engine.cards import (
    BONUS,
    CHANGE,
    DECLARATIONS,
    EVERY_KIND,
    MAD,
    NUMBER_CARDS,
    OUT,
    WILD,
    deck,
)
from cardkit.rage.engine.events import TrumpTurned
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Play, read_move
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.start import CANCELLED, position
from cardkit.rage.engine.tricks import Trick, leaves_colour
from cardkit.rage.engine.view import View

_USUAL_TRICKS = 10
_MOST_CARDS = 78
_MOST_TURNED = 24
_UNKNOWN_STOCK = 8
"""Enough unknown cards under those that were named, for any Change that nobody has seen."""


class RageSandbox(Sandboxing[Rules, Game, View]):
    goals: ClassVar = {
        "play_well": "Find a good move.",
        "choose_legal_cards": "Which cards may you play?",
        "take_it": "Take this trick.",
        "give_it_away": "Do not take this trick.",
        "make_your_bid": "Take exactly as many tricks as you bid.",
        "score_the_most": "Score as many points as you can.",
    }

    def slots(self, draft: Draft) -> Sequence[Slot]:
        colours = tuple(Word(colour.value, colour.value, colour) for colour in Colour)
        players, sizes = _trick_players(draft), _hand_sizes(draft)
        slots = [
            Slot(
                "trump",
                "Trump",
                help="Pick its colour. Its number can stay unknown.",
                cards=NUMBER_CARDS,
                words=(*colours, Word("No trump", ""), Word("Cancelled", CANCELLED)),
            ),
            Slot(
                "trick",
                "Trick",
                help="Pick its cards in the order played.",
                cards=EVERY_KIND.cards,
                most=max(len(draft.names) - 1, len(players)),
                declares={str(WILD): DECLARATIONS.cards},
                captions=tuple(draft.names[seat] for seat in players),
            ),
        ]
        in_play = sum((draft[f"hand{seat}"] for seat in draft.seats), draft["trick"])
        if draft["stock"] or any(str(card) in in_play for card in _turning(_rules(draft))):
            help = "The next trumps to be turned up, top first. A colour is enough."
            stock = Slot("stock", "Stock", help=help, cards=NUMBER_CARDS, words=colours)
            slots.append(replace(stock, most=_MOST_TURNED))
        has_bid = all(draft[f"bid{seat}"] for seat in draft.seats)
        has_begun = bool(has_bid or players or draft[DEALER] or any(draft.numbers("took")))
        slots += round_slots(draft, self._leader(draft), EVERY_KIND.cards, is_under_way=has_begun)
        most = min(max(_USUAL_TRICKS, max(sizes) + sum(draft.numbers("took"))), _MOST_CARDS)
        most = max([most, *(min(bid, _MOST_CARDS) for bid in draft.numbers("bid"))])
        counts = tuple(Word(str(count), str(count)) for count in range(most + 1))
        for seat, size in enumerate(sizes):
            implied = size - len(draft[f"hand{seat}"])
            slots += [
                Slot(
                    f"bid{seat}", "Bid", seat, words=(*counts, Word("Not yet", "")), empty=UNKNOWN
                ),
                Slot(f"took{seat}", "Took", seat, words=counts, empty="0", noun="tricks taken"),
                total_slot(seat),
                hand_slot(seat, EVERY_KIND.cards, _MOST_CARDS, implied),
            ]
        return slots

    def turn(self, draft: Draft) -> int:
        """While the bidding is half done, it is the turn of whoever follows the last bid."""
        has_bid = [bool(draft[f"bid{seat}"]) for seat in draft.seats]
        waiting = [seat for seat in draft.seats if has_bid[seat - 1] and not has_bid[seat]]
        return waiting[0] if waiting and not draft["trick"] else draft.turn

    def settled(self, before: Draft, after: Draft) -> Draft:
        """The dealer's left leads the first trick, so the dealer and the turn move together.

        Taking a card out of that trick keeps the dealer, and so does adding one once the dealer
        is known. Until then, a card that is added was played before the player whose turn it is.
        """
        if any(after.numbers("took")):
            return after
        players, added = len(after.names), len(after["trick"]) - len(before["trick"])
        dealer = after.number(DEALER)
        if added < 0:
            dealer = (self._leader(before) - 1) % players
        if dealer is None:
            return after
        if added or dealer != before.number(DEALER):
            after = replace(after, turn=(dealer + 1 + len(after["trick"])) % players)
        return after.put(DEALER, (self._leader(after) - 1) % players)

    def draft(self, game: Game, seat: int | None = None) -> Draft:
        led = next(state for state in reversed(round_of(game)) if not state.trick)
        trump, rules = led._table.now.trump, game.rules
        draft = Draft(rules, game.names, turn=game.actor)
        draft = draft.put("trump", CANCELLED if trump.out else trump.card or trump.named)
        plays = (
            Play(it.card, None if it.counts_as == it.card else it.counts_as) for it in game.trick
        )
        draft = draft.put("trick", *plays)
        if seat is None:
            turns = sum(card in _turning(rules) for hand in led.hands for card in hand)
            draft = draft.put("stock", *[card for card in led.stock if card.colour][:turns])
        else:
            since = game.events[len(led.events) :]
            draft = draft.put("stock", *(it.card for it in since if isinstance(it, TrumpTurned)))
        draft = draft.put(GONE, *(it for it in _gone(led) if str(it) not in draft["stock"]))
        if game.trick or any(game.tricks_taken):
            draft = draft.put(DEALER, game.dealer)
        bids = game.bids if seat is None else game.view(seat).bids
        for each, hand in enumerate(game.hands):
            draft = draft.put(f"hand{each}", *(hand if seat in (None, each) else ()))
            # A secret bid has to be something, and nobody else's advice depends on it.
            stand_in = None if game.bids[each] is None else game.tricks_taken[each]
            draft = draft.put(f"bid{each}", stand_in if bids[each] is None else bids[each])
        totals = [game.scores[each] + _action_points(game, each) for each in draft.seats]
        return draft.put_numbers("took", game.tricks_taken).put_numbers("total", totals)

    def call(self, draft: Draft) -> PositionCall:
        rules, players = _rules(draft), _trick_players(draft)
        bids = [draft.number(f"bid{seat}") for seat in draft.seats]
        sizes, taken = _hand_sizes(draft), draft.numbers("took")
        if not any(sizes):
            raise InputError("Give a player a card to begin.")
        if len(players) >= len(draft.names):
            raise InputError("The trick has a card from every player. Remove its last card.")
        if players and None in bids:
            name = draft.names[bids.index(None)]
            raise InputError(f"A card has been played, so everyone has bid. Give {name}'s bid.")
        hands = [
            [*draft[f"hand{seat}"], *[UNKNOWN] * (size - len(draft[f"hand{seat}"]))]
            for seat, size in enumerate(sizes)
        ]
        unseen = _unseen(draft, hands)
        stock = [_as_card(entry, unseen) for entry in draft["stock"]]
        _draw_for_those_who_did_not_follow(draft, hands, unseen)
        for seat, entry in zip(players, draft["trick"], strict=True):
            hands[seat].insert(0, entry.partition("=")[0])
        gone = max(len(bids) * sum(taken), len(draft[GONE]))
        spare = len(deck(rules).cards) - len(bids) * len(hands[0]) - gone - 1
        under = [UNKNOWN] * min(_UNKNOWN_STOCK, spare - len(stock))
        arguments = draft.arguments(
            self._leader(draft),
            is_under_way=any(taken),
            hands=[" ".join(hand) for hand in hands],
            trump=draft.word("trump"),
            stock=stock and " ".join([*stock, *under]),
            bids=set(bids) != {None} and bids,
        )
        return PositionCall(arguments, draft["trick"])

    def game(self, draft: Draft) -> Game:
        arguments, moves = self.call(draft)
        game = start = position(**arguments)
        for move in moves:
            if refusal := game.why_not(move):
                name = game.names[game.actor]
                raise InputError(f"{name} cannot {read_move(move).label} in this trick. {refusal}")
            game = game.play(move)
        turned = [it for it in game.events[len(start.events) :] if isinstance(it, TrumpTurned)]
        if len(turned) > len(draft["stock"]):
            raise InputError(
                "The Change in this trick turned up a card. Add its colour to the stock."
            )
        return game

    def _leader(self, draft: Draft) -> int:
        """The seat that led this trick or, while players are bidding, that bid first."""
        bids = sum(bool(draft[f"bid{seat}"]) for seat in draft.seats)
        return (self.turn(draft) - (len(draft["trick"]) or bids)) % len(draft.names)


def _rules(draft: Draft) -> Rules:
    assert isinstance(draft.rules, Rules)
    return draft.rules


def _turning(rules: Rules) -> tuple[Card, ...]:
    """The cards that bring a new trump card from the stock."""
    return (CHANGE, OUT) if rules.out_lasts == "trick" else (CHANGE,)


def _trick_players(draft: Draft) -> list[int]:
    """The seat that played each card in the trick: those just before the seat to act."""
    cards = len(draft["trick"])
    return [(draft.turn - cards + place) % len(draft.names) for place in range(cards)]


def _hand_sizes(draft: Draft) -> list[int]:
    """How many cards each seat holds: as many as the fullest hand, less one that it has played."""
    played = [seat in _trick_players(draft) for seat in draft.seats]
    size = max(len(draft[f"hand{seat}"]) + played[seat] for seat in draft.seats)
    return [size - has_played for has_played in played]


def _action_points(game: Game, seat: int) -> int:
    """A position has no earlier cards, so the Bonus and Mad cards taken go into its totals."""
    rules, tricks = game.rules, game._table.now.taken_by(seat)
    return sum(
        t.copies(BONUS) * rules.bonus_points + t.copies(MAD) * rules.mad_points for t in tricks
    )


def _gone(game: Game) -> Cards:
    """The cards of the finished tricks, and with them those that were turned up and put away."""
    now = game._table.now
    cards = [*game._table.setting.gone, *(played.card for played in now.plays)]
    if now.plays:
        cards += [*now.trump.seen, *([now.trump.card] if now.trump.out and now.trump.card else ())]
    return EVERY_KIND.sort(tuple(cards))


def _unseen(draft: Draft, hands: list[list[str]]) -> list[Card]:
    """The cards that the draft does not name, shuffled."""
    turned = [it for it in (*draft["trump"], *draft["stock"]) if it in map(str, NUMBER_CARDS)]
    played = [entry.partition("=")[0] for entry in draft["trick"]]
    named = (*hands, played, turned, draft[GONE])
    known = known_cards(read_remembered(EVERY_KIND, row) for row in named)
    return Chance(draft.seed).shuffled(deck(_rules(draft)).leftover(known))


def _as_card(entry: str, spare: list[Card]) -> str:
    """A card of the stock. For a colour alone, one of that colour is taken out of ``spare``."""
    if entry not in tuple(Colour):
        return entry
    if not (card := next((it for it in spare if it.colour == entry), None)):
        raise InputError(f"No {entry} card is left for the stock.")
    spare.remove(card)
    return str(card)


def _draw_for_those_who_did_not_follow(
    draft: Draft, hands: list[list[str]], spare: list[Card]
) -> None:
    """Name the unknown cards of each such player, so that none is of the led colour."""
    rules, trick = _rules(draft), Trick()
    for seat, move in zip(_trick_players(draft), map(read_move, draft["trick"]), strict=True):
        assert isinstance(move, Play)
        if leaves_colour(move.card, trick.led_colour, rules):
            for place in (place for place, card in enumerate(hands[seat]) if card == UNKNOWN):
                if card := next((it for it in spare if it.colour is not trick.led_colour), None):
                    spare.remove(card)
                    hands[seat][place] = str(card)
        trick = trick.add(seat, move.card, move.declared)
