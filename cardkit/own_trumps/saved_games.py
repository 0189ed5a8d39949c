"""Own Trumps in a saved file: the trump colours, and the hands before any six is handed over."""

from itertools import chain

from cardkit.core.cards import written
from cardkit.core.errors import about
from cardkit.core.tabletop import Hands, Setting
from cardkit.files.plain_json import Record, entries, items
from cardkit.files.saved_games import Recorder, check_whole, each_deal, read_hands
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.game import Game, Script, start
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position, read_trumps
from cardkit.own_trumps.engine.view import View


class OwnTrumpsRecorder(Recorder[Rules, Game, View]):
    keys = ("trumps", "deals")
    later_position_keys = (
        ("taken", "scores", "stack", "led", "passes"),
        ("dealer",),
        (),
        ("gone",),
    )

    def write(self, game: Game) -> Record:
        return {
            "position": _stated(game),
            "trumps": [colour.value for colour in game.trumps],
            "deals": [{"hands": list(map(written, hands))} for hands in game._script.deals],
        }

    def start(self, record: Record, names: tuple[str, ...], rules: Rules, seed: int | None) -> Game:
        trumps = read_trumps(items("'trumps'", record["trumps"]), len(names))

        def hands_of(deal: object, size: int | None) -> Hands:
            return read_hands(DECK, entries("It", deal, ("hands",))["hands"], names, size)

        if seed is None:
            keys = ("leader", *chain(*self.later_position_keys))
            stated = entries("'position'", record["position"], keys)
            [hands] = each_deal(record, 1, lambda _, deal: hands_of(deal, None))
            with about("The position is impossible."):
                return position(hands, trumps, rules=rules, names=names, **stated)

        def whole_deal(_index: int, deal: object) -> Hands:
            found = hands_of(deal, len(DECK.cards) // len(names))
            check_whole(DECK, tuple(chain(*found)))
            return found

        script = Script(each_deal(record, rules.rounds, whole_deal), seed)
        return start(Setting(names, rules, rules.rounds, 0, book(rules)), trumps, script)


def _stated(game: Game) -> Record | None:
    if not (stated := game._script.given):
        return None
    return {
        "leader": stated.to_act,
        "dealer": game.dealer,
        "taken": list(stated.taken),
        "scores": list(stated.scores),
        "gone": written(game._table.setting.gone),
        "stack": written(stated.stack),
        "led": stated.led and stated.led.value,
        "passes": stated.passes,
    }
