"""Rage in puzzles: how it explains itself, and its set-up done by hand."""

from dataclasses import replace
from types import MappingProxyType

from cardkit.core.cards import Card
from cardkit.core.events import Event
from cardkit.core.scene import Pile, Player, Scene, Spot, number_face
from cardkit.core.words import Who, capital, counted
from cardkit.learn.puzzles.contract import QuizButton, Stop, Taking, Teaching, Walk
from cardkit.rage.engine.cards import ACTION_CARDS, BONUS, MAD, WILD, deck, turn
from cardkit.rage.engine.events import Challenged, TrickTaken, TrumpTurned
from cardkit.rage.engine.game import Game, start
from cardkit.rage.engine.moves import Challenge, Play
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scene import face, scene
from cardkit.rage.engine.scoring import made_points
from cardkit.rage.engine.start import new_game
from cardkit.rage.engine.tricks import of_colour, why_it_loses
from cardkit.rage.engine.view import View

_LEFT_TO_DEAL = 2
_BEFORE_TRUMP = frozenset(
    f"rage.{name}"
    for name in ("players", "lead", "next-lead", "win-led", "follow", "void", "bid", "winner")
)
_DEALING = frozenset({"rage.lead", "rage.dealer", "rage.rounds", "rage.full-table"})


def _stock(size: int) -> Pile:
    return Pile("Stock", (Spot(None),) * min(size, 3), counted(size, "card"), stacked=True)


def _turn_up_trump(game: Game) -> Walk:
    """The stock of a position, turned card by card."""
    found, skipped, _ = turn(game.stock)

    def table(card: Card | None, prompt: str = "", label: str = "Turned up") -> Scene:
        spots = (Spot(face(card, game.rules), key=str(card)),) if card else ()
        stock = _stock(len(game.stock) - len(spots))
        return Scene("Rage", piles=(stock, Pile(label, spots, main=True)), prompt=prompt)

    keep, bury = "Keep it: it sets trump", "Put it under the stock"
    first = QuizButton("Turn over the top card", True, "")
    stops = [Stop(table(None, "Everyone has their cards. Now find trump."), (first,))]
    for card in skipped:
        name = capital(card.name)
        options = (
            QuizButton(keep, False, f"{name} is an action card. It has no colour to be trump."),
            QuizButton(bury, True, f"{name} has no colour, so it goes to the bottom."),
        )
        stops.append(Stop(table(card, f"You turn up {card.name}. What now?"), options))
    if found:
        options = (
            QuizButton(
                keep, True, f"{capital(found.name)} stays face up, so {found.colour} is trump."
            ),
            QuizButton(
                bury, False, f"{capital(found.name)} is a number card, so it stays face up."
            ),
        )
        stops.append(Stop(table(found, f"You turn up {found.name}. What now?"), options))
    else:
        seen = "You have seen every card in the stock, and none has a colour."
        options = (
            QuizButton("Keep turning", False, f"{seen} You would be turning them for ever!"),
            QuizButton("Play with no trump", True, f"{seen} So this round has no trump."),
        )
        stops.append(Stop(table(None, "That was the whole stock. What now?"), options))
    return Walk(tuple(stops), table(found, label="Trump"))


def _deal_for_a_crowd(game: Game) -> Walk:
    """The last cards of a deal, where the deck may run short."""
    cards, seats, size = len(deck(game.rules).cards), len(game.names), game.cards_dealt
    planned = game.rules.hand_sizes[game.round - 1]

    def table(each: int) -> Scene:
        players = tuple(Player(name, each, None) for name in game.names)
        prompt = f"Everyone has {counted(each, 'card')}. The round should have {planned}."
        return Scene("Rage", players=players, piles=(_stock(cards - each * seats),), prompt=prompt)

    stops = []
    for each in range(max(size - _LEFT_TO_DEAL, 0), size + 1):
        left = f"The stock has {counted(cards - each * seats, 'card')}"
        if each < size:
            more, stop = "", f"{left}. That is enough for {seats} more, and one to turn up."
        elif size < planned:
            more = f"{left}. You would need {seats} to deal, and one more to turn up for trump."
            stop = f"{more} So this round has {counted(size, 'card')} each."
        else:
            more = stop = f"This round has {counted(size, 'card')} each, and they are all dealt."
        options = (
            QuizButton("Deal one more each", each < size, more),
            QuizButton("Stop dealing", each == size, stop),
        )
        stops.append(Stop(table(each), options))
    return Walk(tuple(stops), table(size))


class RageTeaching(Teaching[Rules, Game, View]):
    pile = "trick"
    has_bids = True
    has_challenges = True
    set_up = MappingProxyType({"trump": _turn_up_trump, "full table": _deal_for_a_crowd})

    def recast(self, game: Game, rules: Rules) -> Game:
        if game.seed is not None and rules != game.rules:
            return new_game(game.names, game.seed, rules)
        # Set hands need their seats and action cards, even if the box is short of them.
        counts = (f"{card.action}_cards" for card in ACTION_CARDS)
        rules = rules.replace(
            min_players=min(rules.min_players, len(game.names)),
            max_players=max(rules.max_players, len(game.names)),
            **{name: max(getattr(rules, name), getattr(game.rules, name)) for name in counts},
        )
        setting = replace(game._table.setting, rules=rules, book=book(rules))
        return start(setting, game._script)

    def taking(self, event: Event) -> Taking | None:
        if not isinstance(event, TrickTaken):
            return None
        cards = {played.seat: played.counts_as for played in event.taken.trick.plays}
        return Taking(event.taken.seat, event, cards)

    def why_not_taker(self, game: Game, taking: Taking, seat: int | None, you: str) -> str:
        event = taking.event
        assert isinstance(event, TrickTaken)
        trick, trump, best = event.taken.trick, event.taken.trump, event.best
        if seat is None:
            if best is None:
                return "In this game a trick with no colour still goes to someone."
            if best.counts_as.colour is trump:
                return "Someone does take it. Look for a trump."
            return f"Someone does take it. Look at the {trick.led_colour} cards."
        played = next(play for play in trick.plays if play.seat == seat)
        card, start = played.counts_as, f"{Who(game.names[seat], you).first} played {played.name}"
        if not card.colour or best is None:
            return f"{start}, which has no colour and cannot win."
        earlier = game.events[: game.events.index(event)]
        trumps = [
            each.card.colour for each in earlier if isinstance(each, TrumpTurned) and each.card
        ]
        _, why = why_it_loses(card, best.counts_as, event.taken, trumps, game.rules)
        return f"{start}, but {why}"

    def unsettled(self, game: Game) -> Scene:
        """Trump is shown as it was when the trick began, so Change and Out must be read."""
        cards = [n for n, move in enumerate(game.moves) if isinstance(move, Play)]
        began = game.restart().play(*game.moves[: cards[-len(game.names)]])
        before, after = scene(began.view(0)), scene(game.view(0))
        events = game.events[len(began.events) :]
        during = events[
            : next(n for n, event in enumerate(events) if isinstance(event, TrickTaken))
        ]
        turned = [event.card for event in during if isinstance(event, TrumpTurned) and event.card]
        trump, trick = before.piles[0], after.piles[-1]
        spots = tuple(replace(spot, winning=False) for spot in trick.spots)
        piles = (
            replace(trump, label="Trump at first")
            if began.trump != game.trump or turned
            else trump,
            *(Pile("Turned up", (Spot(number_face(card)),)) for card in turned),
            Pile("Trick", spots, f"{spots[0].caption} led", main=True),
        )
        players = tuple(
            replace(player, cards=player.cards - 1, facts=()) for player in before.players
        )
        return Scene(before.title, players=players, piles=piles)

    def why_allowed(self, game: Game, card: Card) -> str:
        led, hand = game.led_colour, game.hands[game.actor]
        if not game.trick:
            return "You lead, so you may play any card."
        if led is None:
            return "No card in this trick has a colour yet, so there is nothing to follow."
        if card.colour is led:
            return f"{capital(led)} was led, so you may play any {led} card."
        if of_colour(hand, led):
            return f"In this game {card.name} may be played at any time."
        playable = game.view(game.actor).playable
        but = " but a second Wild" * (WILD in hand and WILD not in playable)
        return f"You have no {led}, so you may play any card{but}."

    def why_next(self, game: Game, you: str) -> str:
        if game.round_is_over or game.to_act is None:
            return "Every card has been played."
        who, before = Who(game.names[game.to_act], you), Who(game.names[game.to_act - 1], you)
        if game.trick or (game.is_bidding and game.moves):
            return f"{before.first} went last, and {who} {who.verb('sits')} on {before.own} left."
        if not (tricks := game._table.now.tricks):
            return f"{before.first} dealt, and {who} {who.verb('sits')} on {before.own} left."
        if tricks[-1].seat is None:
            return f"Nobody took the trick, so {who} {who.verb('leads')} again."
        return f"{who.first} took the trick, so {who} {who.verb('leads')} the next one."

    def tidy(self, scene: Scene, topics: frozenset[str], bids: bool) -> Scene:
        hidden = set() if bids else {"Bid", "Bids so far"}
        if topics and topics <= _BEFORE_TRUMP and not any(pile.spots for pile in scene.piles[:1]):
            hidden.add("Trump")
            spots = (*scene.hand, *(spot for pile in scene.piles for spot in pile.spots))
            is_one_colour = len({spot.face.colour for spot in spots if spot.face}) < 2
            if is_one_colour and topics.isdisjoint({"rage.follow", "rage.void"}):
                hidden.add("Led")
        dealer_matters = not topics or not topics.isdisjoint(_DEALING)
        if any(pile.label == "Last trick" for pile in scene.piles):
            hidden.add("Led")  # It speaks of the next trick, and the puzzle of the one on show.
        players = (
            replace(
                player,
                dealer=player.dealer and dealer_matters,
                facts=tuple(
                    replace(fact, good=fact.good and bids)
                    for fact in player.facts
                    if fact.label not in hidden
                ),
            )
            for player in scene.players
        )
        return replace(
            scene,
            facts=tuple(fact for fact in scene.facts if fact.label not in hidden),
            piles=tuple(pile for pile in scene.piles if pile.label not in hidden),
            players=tuple(players),
        )

    def score_slips(self, game: Game, seat: int) -> dict[int, str]:
        rules, bid, took = game.rules, game.bids[seat] or 0, game.tricks_taken[seat]
        total = game.score_sheet[-1][seat].total
        swing = 0 if rules.scoring else made_points(rules, bid) - rules.miss_points
        if not swing:
            return {}
        facts = f"You bid {bid} and took {counted(took, 'trick')}"
        if bid == took:
            return {total - swing: f"{facts}, so you made your bid. Count those points in!"}
        return {total + swing: f"{facts}, so you missed your bid. That score is for making it."}

    def winnings(self, game: Game, seat: int) -> tuple[Pile, ...]:
        rules, taken = game.rules, game._table.now.taken_by(seat)
        tricks = tuple(
            Spot(None, caption=f"Trick {n}") for n in range(1, game.tricks_taken[seat] + 1)
        )
        cards = (played.card for trick in taken for played in trick.plays)
        scoring = tuple(Spot(face(card, rules)) for card in cards if card in (BONUS, MAD))
        took = Pile("Tricks you took", tricks, "" if tricks else "None", main=True)
        return (took, Pile("In them", scoring)) if scoring else (took,)

    def bid(self, game: Game, seat: int) -> int | None:
        return game.bids[seat]

    def took(self, game: Game, seat: int) -> int:
        return game.tricks_taken[seat]

    def challenge(self, accused: int, by: int) -> Challenge:
        return Challenge(accused, by)

    def what_a_challenge_does(self, event: Event) -> str:
        assert isinstance(event, Challenged)
        name, owed, cost = event.accused, event.played.owed, counted(-event.points, "point")
        if event.caught:
            return f"{name} did hold {owed}, so your challenge costs {name} {cost}."
        return f"{name} had no {owed}, so a challenge would cost you {cost}."
