"""The one object that a game hands to the shared layers, and how they find it."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import Chance
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.feature import Feature
from cardkit.core.game import Game, Move, View
from cardkit.core.options import RuleSet
from cardkit.core.rule import Refusal, Rule
from cardkit.core.scene import Face, Picked, Scene, number_face

USUAL_PLAYERS = 4
F = TypeVar("F", bound=Feature[Any, Any, Any])


@dataclass(frozen=True)
class SeatColours:
    """A different colour for each seat, chosen at set-up and given to ``new_game`` as letters."""

    keyword: str
    label: str
    colours: tuple[Colour, ...]


def _any_legal_move(view: View, chance: Chance) -> Move:
    return chance.choice(view.legal_moves())


@dataclass(frozen=True, kw_only=True, eq=False)
class Descriptor:
    """``name`` is for files and links, ``title`` for people, ``package`` for finding features."""

    name: str
    title: str
    package: str
    rules: type[RuleSet]
    game: type[Game]
    view: type[View]
    new_game: Callable[..., Game]
    player_counts: Callable[[Any], range]
    rulebook: Callable[[Any], Sequence[Rule]]
    deck: Callable[[Any], Cards]
    scene: Callable[[Any, Picked], Scene]
    steady: Callable[[Any], Move]
    face: Callable[[Card, Any], Face] = lambda card, rules: number_face(card)
    random: Callable[[Any, Chance], Move] = _any_legal_move
    challenge: Callable[[Any, Chance], Move | None] | None = None
    renege: Callable[[Any, Chance], Move | None] | None = None
    why_not_either: Callable[[Any, str, frozenset[str]], str] = lambda game, move, topics: ""
    """What to add to a move's refusal: why its card cannot be played in another way either.
    It keeps to the rule ids given, and with none it may cite any rule."""
    seat_colours: SeatColours | None = None

    def nearest_player_count(self, rules: RuleSet, wanted: int = USUAL_PLAYERS) -> int:
        """``wanted``, or the nearest number of players that ``rules`` allow."""
        return min(self.player_counts(rules), key=lambda count: abs(count - wanted))

    def has(self, contract: type[Feature[Any, Any, Any]]) -> bool:
        """Whether the game fills in this contract."""
        return _filled_in(self.package, contract) is not None

    def feature(self, contract: type[F]) -> F:
        """The game's side of a contract, imported when it is first wanted."""
        found: F | None = _filled_in(self.package, contract)
        if found is None:
            raise InputError(contract.missing.format(game=self.title))
        return found


@cache
def _filled_in(package: str, contract: Any) -> Any:
    name = f"{package}.{contract.module}"
    if not hasattr(sys.modules.get(package), "__path__") or not importlib.util.find_spec(name):
        return None
    importlib.import_module(name)
    return next((each() for each in contract.__subclasses__() if each.__module__ == name), None)


_REGISTERED: dict[str, Descriptor] = {}


def register(descriptor: Descriptor) -> Descriptor:
    _REGISTERED[descriptor.name] = descriptor
    return descriptor


@cache
def shipped_games() -> tuple[Descriptor, ...]:
    """The games in cardkit's own folders: each folder that holds an ``engine``."""
    found = Path(__file__).parent.parent.glob("*/engine")
    for path in found:
        importlib.import_module(f"cardkit.{path.parent.name}")
    ours = [each for each in _REGISTERED.values() if each.package.startswith("cardkit.")]
    return tuple(sorted(ours, key=lambda each: each.name, reverse=True))


def describe(thing: object) -> Descriptor:
    """The descriptor for a game's package, name, rule set, state or view."""
    if isinstance(thing, Descriptor):
        return thing
    for each in _REGISTERED.values():
        if isinstance(thing, (each.view, each.game, each.rules)):
            return each
        if isinstance(thing, ModuleType) and thing.__name__ == each.package:
            return each
    names = [each.name for each in shipped_games()]
    if not isinstance(thing, str):
        raise InputError(f"Expected a game, such as {names[0]}.new_game(), not {quoted(thing)}.")
    if thing not in _REGISTERED:
        raise unknown("game", thing, names)
    return _REGISTERED[thing]


def rules_of(given: object) -> RuleSet:
    """A rule set, or a game's package or name for its classic rules."""
    try:
        game = describe(given)
    except InputError:
        raise InputError(
            f"Expected a rule set, such as rage.Rules() or rage.Rules.preset('fundex'), "
            f"not {quoted(given)}."
        ) from None
    found = getattr(given, "rules", given)
    return found if isinstance(found, RuleSet) else game.rules()


def open_scene(game: Game, seat: int | None = None, picked: Picked = ()) -> Scene:
    """The scene with every hand face up: from ``seat``, which can still click, or from above."""
    scene_of = describe(game).scene
    scene = scene_of(game.view(seat or 0), picked)
    if seat is None:
        scene = replace(scene, seat=None, hand=(), prompt="", choices=(), interruptions=())
    players = list(scene.players)
    for other, player in enumerate(players):
        if other != seat:
            hand = scene_of(game.view(other), ()).hand
            shown = tuple(replace(spot, click=None, barred=False) for spot in hand)
            players[other] = replace(player, shown=shown)
    return replace(scene, players=tuple(players))


def full_refusal(game: Game, move: object, topics: frozenset[str] = frozenset()) -> Refusal | None:
    """``game.why_not``, for a click on a card, which does not say how the card was meant."""
    if (refusal := game.why_not(move)) is None:
        return None
    more = describe(game).why_not_either(game, str(move), topics)
    return replace(refusal, reason=f"{refusal} {more}".strip())
