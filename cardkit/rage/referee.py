"""Rage's referee: who takes this trick? It is played out on the engine, one card to a hand.

The answers are the trump and then the cards in order. A Wild is followed by what it was called,
and a Change that works by the colour that it turned up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.scene import Fact, Pile, Scene, Spot
from cardkit.core.words import capital, listed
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
from cardkit.rage.engine.cards import (
    ACTION_CARDS,
    CHANGE,
    DECLARATIONS,
    EVERY_KIND,
    NUMBER_CARDS,
    OUT,
    WILD,
    copies,
)
from cardkit.rage.engine.events import CardCollected, ChangeWasted, TrickTaken
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.moves import Play
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scene import played_face
from cardkit.rage.engine.start import position
from cardkit.rage.engine.tricks import Played, leaves_colour, why_it_loses
from cardkit.rage.engine.view import View

_COLOURS = colour_keys(tuple(Colour))


@dataclass(frozen=True)
class _Account:
    """The trick as told so far. ``turned`` is the colour that each working Change brought."""

    rules: Rules
    trump: Colour | None
    cancelled: bool
    names: Sequence[str]
    plays: tuple[Play, ...] = ()
    turned: tuple[Colour, ...] = ()

    @property
    def cards(self) -> Cards:
        return tuple(play.card for play in self.plays)

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"Player {seat + 1}"

    def then(self, play: Play) -> "_Account":
        return replace(self, plays=(*self.plays, play))

    def game(self, waiting: int = 0) -> Game:
        """The engine after these plays, with ``waiting`` players still to come."""
        unused = [card for card in NUMBER_CARDS if card not in self.cards]

        def draw(colour: Colour | None) -> Card:
            # Only the colour of a card turned up matters, so any that is not in the trick will do.
            card = next((card for card in unused if card.colour is colour), unused[-1])
            unused.remove(card)
            return card

        trump = "cancelled" if self.cancelled else self.trump
        stock = [draw(colour) for colour in self.turned]
        hands = [[card] for card in (*self.cards, *(draw(None) for _ in range(waiting)))]
        return position(
            hands,
            trump,
            stock,
            bids=[0] * len(hands),
            rules=self.rules.replace(min_players=2, max_players=len(DEFAULT_NAMES), bids="open"),
            names=[self.name(seat) for seat in range(len(hands))],
        ).play(*self.plays)

    def so_far(self) -> Game:
        """The trick as finished, unless it has just the one card."""
        return self.game(waiting=max(0, 2 - len(self.plays)))


class RageReferee(Refereeing[Rules, Game, View]):
    settles = "Who takes the trick?"
    who_began = "Who led?"

    def hear(self, rules: Rules, answers: Answers, names: Sequence[str] = ()) -> Hearing:
        if not answers:
            return Hearing(_scene((Fact("Trump", "?"),)), _ask_for_trump(rules))
        trump, *rest = answers
        account = _Account(
            rules, None if trump in ("none", "out") else Colour(trump), trump == "out", names
        )
        told = iter(rest)
        for answer in told:
            card = EVERY_KIND.read(answer)
            if card == WILD and not account.so_far()._table.latest_trick.bars_wild(rules):
                if not (called := next(told, None)):
                    asking = RefereePrompt("What was the Wild called?", cards=DECLARATIONS.cards)
                    return _waiting(account, asking)
                account = account.then(Play(WILD, DECLARATIONS.read(called)))
            elif card == CHANGE and not _wasted(account.then(Play(CHANGE)).so_far(), account):
                if not (colour := next(told, None)):
                    return _waiting(
                        account, RefereePrompt("Which colour did the Change turn up?", _COLOURS)
                    )
                account = replace(
                    account.then(Play(card)), turned=(*account.turned, Colour(colour))
                )
            else:
                account = account.then(Play(card))
        return _hearing(account, _ask_for_card(account))


def _wasted(game: Game, before: _Account) -> bool:
    """Whether the Change that ``game`` has added to ``before`` did nothing."""
    return _changes_wasted(game) > _changes_wasted(before.so_far())


def _changes_wasted(game: Game) -> int:
    return sum(isinstance(event, ChangeWasted) for event in game.events)


def _ask_for_trump(rules: Rules) -> RefereePrompt:
    lasting = rules.out_lasts == "round" and rules.out_cards
    out = (Key("None: an Out was played", "out"),) if lasting else ()
    keys = (*_COLOURS, *out, Key("None was turned up", "none"))
    return RefereePrompt("What was trump when the trick began?", keys)


def _ask_for_card(account: _Account) -> RefereePrompt:
    rules, cards = account.rules, account.cards
    if len(cards) == (len(account.names) or rules.max_players):
        return RefereePrompt(f"That is a full table of {len(cards)}.")
    actions = [card for card in ACTION_CARDS if copies(card, rules)]
    spent = tuple(card for card in cards if cards.count(card) >= copies(card, rules))
    prompts = ("Which card was led?", "Which card came next?", "Any more? Pick the next card.")
    return RefereePrompt(prompts[min(len(cards), 2)], (), (*NUMBER_CARDS, *actions), spent)


def _waiting(account: _Account, asking: RefereePrompt) -> Hearing:
    """Halfway through a card, the verdict on the cards before it would mislead."""
    return replace(_hearing(account, asking), verdict=None)


def _hearing(account: _Account, asking: RefereePrompt) -> Hearing:
    game, rules = account.so_far(), account.rules
    trick = game._table.latest_trick
    taken = next((event for event in game.events if isinstance(event, TrickTaken)), None)
    trump, led = game.trump, trick.led_colour
    facts = Fact("Trump", trump or "none", trump), Fact("Led", led or "nothing yet", led)
    spots = tuple(
        Spot(
            played_face(played, rules),
            caption=account.name(played.seat),
            winning=taken is not None and played.seat == taken.taken.seat,
        )
        for played in trick.plays
    )
    return Hearing(_scene(facts, spots), asking, _verdict(account, game, taken) if taken else None)


def _scene(facts: tuple[Fact, ...], spots: tuple[Spot, ...] = ()) -> Scene:
    return Scene("", facts=facts, piles=(Pile("Trick", spots, main=True),))


def _verdict(account: _Account, game: Game, event: TrickTaken) -> RefereeCall:
    rules, best, taker = account.rules, event.best, event.taken.seat
    reasons = [Reason(str(event), event.rule, best and played_face(best, rules))]
    for played in event.taken.trick.plays:
        if played != best:
            rule_id, why = _why_not(account, played, event)
            reasons.append(Reason(why, book(rules)[rule_id], played_face(played, rules)))
    reasons += (Reason(str(e), e.rule) for e in game.events if isinstance(e, CardCollected))
    reasons += _afterwards(account, game, event)
    if taker is None:
        return RefereeCall("Nobody takes the trick.", tuple(reasons))
    with_card = f" with {best.name}" if best else ""
    return RefereeCall(f"{account.name(taker)} takes it{with_card}.", tuple(reasons))


def _why_not(account: _Account, played: Played, event: TrickTaken) -> tuple[str, str]:
    """Why a card other than the best one does not take the trick."""
    if event.best is None or played.counts_as.colour is None:
        return _without_colour(account, played)
    trumps = (account.trump, *account.turned)
    rule_id, why = why_it_loses(
        played.counts_as, event.best.counts_as, event.taken, trumps, account.rules
    )
    return rule_id, f"{capital(played.name)} loses: {why}"


def _without_colour(account: _Account, played: Played) -> tuple[str, str]:
    name = capital(played.name)
    if played.card == WILD:
        return "rage.second-wild", (
            "A second Wild is not allowed, unless its player holds nothing but Wilds. "
            "Then it has no colour and cannot win."
        )
    if played.card == OUT:
        return "rage.out", f"{name} has no colour. It cancels trump at once, for this trick too."
    if played.card != CHANGE:
        return "rage.no-win", f"{name} has no colour, so it cannot beat any card."
    # A Change that works is never later than one that is wasted, so they pair off in order.
    nth = account.cards[: played.seat].count(CHANGE)
    if nth >= len(account.turned):
        return "rage.change-after-out", f"{name} has no colour, and after an Out it does nothing."
    return "rage.change", f"{name} has no colour. It makes {account.turned[nth]} trump at once."


def _afterwards(account: _Account, game: Game, event: TrickTaken) -> Iterator[Reason]:
    rules, trick, rule = account.rules, event.taken.trick, book(account.rules)
    if strays := [p for p in trick.plays if leaves_colour(p.card, p.owed, rules)]:
        who = listed(account.name(played.seat) for played in strays)
        yield Reason(
            f"{who} did not play a {trick.led_colour} number card. That is fair only with no "
            f"{trick.led_colour} in hand. If in doubt, challenge; the card stays played.",
            rule["rage.challenge"],
        )
    if game._table.now.trump.out and rules.out_lasts == "trick":
        yield Reason("Turn up a new trump before the next trick.", rule["rage.out"])
    leads = rule["rage.colourless" if event.taken.seat is None else "rage.next-lead"]
    yield Reason(f"{event.name} leads the next trick.", leads)
