"""Rage in a saved file: each round's hands and stock, and what a position states."""

from itertools import chain

from cardkit.core.cards import written
from cardkit.core.errors import about
from cardkit.core.tabletop import Setting
from cardkit.files.plain_json import Record, entries
from cardkit.files.saved_games import Recorder, check_whole, each_deal, read_cards, read_hands
from cardkit.rage.engine.cards import EVERY_KIND, deck, hand_sizes
from cardkit.rage.engine.game import Game, Layout, Script, start
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.start import CANCELLED, position
from cardkit.rage.engine.view import View


class RageRecorder(Recorder[Rules, Game, View]):
    keys = ("deals",)
    later_position_keys = (("taken", "scores"), ("dealer",), (), ("gone",))

    def write(self, game: Game) -> Record:
        return {
            "position": _stated(game),
            "deals": [
                {"hands": list(map(written, hands)), "stock": written(stock)}
                for hands, stock in game._script.layouts
            ],
        }

    def start(self, record: Record, names: tuple[str, ...], rules: Rules, seed: int | None) -> Game:
        def layout(deal: object, size: int | None) -> Layout:
            found = entries("It", deal, ("hands", "stock"))
            hands = read_hands(EVERY_KIND, found["hands"], names, size)
            return Layout(hands, read_cards(EVERY_KIND, found["stock"]))

        if seed is None:
            keys = ("leader", "trump", "bids", *chain(*self.later_position_keys))
            stated = entries("'position'", record["position"], keys)
            [(hands, stock)] = each_deal(record, 1, lambda _, deal: layout(deal, None))
            with about("The position is impossible."):
                return position(hands, stock=stock, rules=rules, names=names, **stated)

        sizes = hand_sizes(rules, len(names))

        def whole_deal(index: int, deal: object) -> Layout:
            found = layout(deal, sizes[index])
            check_whole(deck(rules), tuple(chain(*found.hands, found.stock)))
            return found

        script = Script(each_deal(record, len(sizes), whole_deal), seed)
        return start(Setting(names, rules, len(sizes), 0, book(rules)), script)


def _stated(game: Game) -> Record | None:
    if not (stated := game._script.given):
        return None
    trump = CANCELLED if stated.trump.out else stated.trump.card or stated.trump.named
    return {
        "leader": stated.leader,
        "dealer": game.dealer,
        "trump": trump and str(trump),
        "bids": list(stated.bids),
        "taken": list(stated.taken),
        "scores": list(stated.scores),
        "gone": written(game._table.setting.gone),
    }
