"""Rage's score sheet, for a game played with real cards."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.game_night.score_pad.contract import Doubt, Entry, Extra, SheetColumn, SheetLayout
from cardkit.rage.engine.cards import hand_sizes, most_each
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import leaders, tally
from cardkit.rage.engine.view import View


class RageSheet(SheetLayout[Rules, Game, View]):
    columns = (
        SheetColumn(
            "bid",
            "Bid",
            "What does {name} bid?",
            early=True,
            also_called=("bids",),
            perhaps_called=("call", "called", "bet", "guess"),
        ),
        SheetColumn(
            "tricks",
            "Tricks",
            "How many tricks did {name} take?",
            shares_cards=True,
            also_called=("trick", "tricks taken", "tricks won", "tricks made"),
            perhaps_called=("won", "took", "taken", "got", "actual"),
        ),
        SheetColumn(
            "bonus",
            "Bonus cards",
            also_called=("bonuses", "bonus cards"),
            extra=Extra("Bonus", "Who took a Bonus", "bonus_points", "bonus_cards"),
        ),
        SheetColumn(
            "mad",
            "Mad cards",
            also_called=("mads", "mad cards"),
            extra=Extra("Mad", "Who took a Mad", "mad_points", "mad_cards"),
        ),
        SheetColumn(
            "challenges",
            "Challenges lost",
            also_called=("challenge", "challenges lost", "challenge points"),
            extra=Extra("Challenge", "Who lost a challenge", "challenge_points"),
        ),
    )
    short_game = (5, 4, 3, 2, 1)

    def cards(self, rules: Rules, players: int) -> tuple[int, ...]:
        return hand_sizes(rules, players)

    def with_cards(self, rules: Rules, cards: Sequence[int]) -> Rules:
        return rules.replace(hand_sizes=tuple(cards))

    def dealt(self, rules: Rules, cards: int, players: int) -> int:
        return min(cards, most_each(rules, players))

    def most(self, cards: int) -> int:
        return cards

    def tally(self, rules: Rules, cards: int, entry: Entry, players: int | None = None) -> Tally:
        bonus, mad, lost = (entry.get(name, 0) for name in ("bonus", "mad", "challenges"))
        return tally(rules, entry["bid"], entry["tricks"], bonus, mad, lost, cards, players)

    def doubts(self, rules: Rules, cards: int, entries: Sequence[Entry]) -> Iterator[Doubt]:
        sums = list(accumulate(entry["tricks"] for entry in entries))
        tricks = (
            f"The tricks add up to {sums[-1]}, but the round has {counted(cards, 'card')} each."
        )
        if sums[-1] > cards:
            yield Doubt(
                tricks, fatal=True, seat=next(s for s, so_far in enumerate(sums) if so_far > cards)
            )
        elif sums[-1] < cards:
            can = "can" if rules.colourless_trick == "nobody" else "cannot"
            yield Doubt(f"{tricks} In these rules a trick {can} go to nobody.")
        for name, in_deck in (("bonus", rules.bonus_cards), ("mad", rules.mad_cards)):
            if (taken := sum(entry.get(name, 0) for entry in entries)) > in_deck:
                yield Doubt(
                    f"{taken} {name.title()} cards were taken, but this deck has {in_deck}."
                )
            for seat, entry in enumerate(entries):
                if entry.get(name) and not entry["tricks"]:
                    yield Doubt(
                        f"{{name}} took no trick, so cannot have taken a {name.title()}.", seat=seat
                    )
        if rules.bids == "uneven" and sum(entry["bid"] for entry in entries) == cards:
            yield Doubt(f"The bids add up to {cards}, which these rules forbid.")

    def winners(
        self, rules: Rules, totals: Sequence[int], rounds: Sequence[Sequence[Entry]]
    ) -> tuple[int, ...]:
        made = [
            sum(e["bid"] == e["tricks"] for e in entries if e)
            for entries in zip(*rounds, strict=True)
        ]
        return leaders(rules, totals, made)
