"""A class link: a page of the site, with the rules and the deal in its query.

Anyone can write a link, so each value is matched as text against what it may be. Nothing in a
link is evaluated, and nothing in it names a file or a module.
"""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from cardkit.classroom.activities import read_activity
from cardkit.core.cards import Card, Deck
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import Game
from cardkit.core.options import Option, RuleSet, differences, options, presets

LONGEST = 2000
LONGEST_SITE = 300
_KEYS = ("game", "deal", "players", "rules", "card", "trump", "seat")
# What servers, mail programs and school platforms add to a link on its way.
_PASSENGERS = re.compile(r"utm_\w+|voila-\w+|fbclid|gclid|authuser|hl|usp|token")
_NUMBER = re.compile(r"-?[0-9]{1,12}")
_TRUTH = {"yes": True, "no": False}


@dataclass(frozen=True)
class Link:
    """The rules and the deal that a class shares.

    ``card``, ``trump`` and ``seat`` (0 leads) are the hand of a chance experiment.
    """

    rules: RuleSet
    code: int = 1
    players: int | None = None
    card: Card | None = None
    trump: Card | None = None
    seat: int = 0

    @property
    def game(self) -> Descriptor:
        return describe(self.rules)

    def new_game(self) -> Game:
        seats = {"players": self.players} if self.players else {}
        return self.game.new_game(seed=self.code, rules=self.rules, **seats)

    @property
    def query(self) -> str:
        """The nearest edition and what differs from it, which keeps a QR code coarse.

        >>> from cardkit import rage
        >>> Link(rage.Rules.preset("fundex").replace(hand_sizes=[3, 2]), code=7).query
        'game=rage&deal=7&rules=fundex&hand_sizes=3.2'
        """
        changes = {
            name: differences(self.rules, self.rules.preset(name)) for name in presets(self.rules)
        }
        edition = min(changes, key=lambda name: len(changes[name]))
        values = {
            "game": self.game.name,
            "deal": self.code,
            "players": self.players,
            "rules": edition,
            **changes[edition],
            "card": self.card and str(self.card),
            "trump": self.trump and str(self.trump),
            "seat": self.seat or None,
        }
        return urlencode({key: _text(value) for key, value in values.items() if value is not None})

    def address(self, site: str, activity: str) -> str:
        return f"{read_site(site)}classroom/{read_activity(activity).name}.html?{self.query}"


def read_site(given: object) -> str:
    """A site's address, ending in a slash. The address of one of its pages will do.

    >>> read_site(" school.example/cards/index.html ")
    'https://school.example/cards/'
    """
    refusal = InputError(
        f"{quoted(given)} is not a site's address. One looks like https://school.example/cards/ "
        f"and has at most {LONGEST_SITE} characters."
    )
    if not isinstance(given, str) or len(given) > LONGEST_SITE:
        raise refusal
    text = given.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        path = re.sub(r"(/classroom)?/[^/]*\.html$", "", parts.path).rstrip("/")
        path = quote(path, safe="/%~")
    except ValueError:
        raise refusal from None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc):
        raise refusal
    return f"{parts.scheme}://{parts.netloc}{path}/"


def read_link(given: object, default: Link) -> Link:
    """Read a link from a whole address, its query alone, or just a deal code. If it names neither
    a game nor an edition, it changes ``default``.

    >>> from cardkit import rage
    >>> link = read_link("school.example/play.html?deal=7&miss_points=0", Link(rage.Rules()))
    >>> link.code, link.rules
    (7, Rules(miss_points=0))
    """
    fields = _fields(given)
    if "game" in fields:
        default = Link(describe(fields.pop("game")).rules())
    rules = default.rules.preset(fields.pop("rules")) if "rules" in fields else default.rules
    known = {each.name: each for each in options(rules)}
    for key in fields:
        if key not in known and key not in _KEYS:
            raise unknown("setting", key, [*_KEYS, *known])
    rules = rules.replace(**{k: _value(known[k], text) for k, text in fields.items() if k in known})
    counts, deck = describe(rules).player_counts(rules), Deck(describe(rules).deck(rules))
    players = _number(fields["players"]) if "players" in fields else default.players
    if players is not None:
        players = whole_number("The number of players", players, counts[0], counts[-1])
    return Link(
        rules,
        read_seed(_number(fields["deal"])) if "deal" in fields else default.code,
        players,
        deck.read(fields["card"]) if "card" in fields else default.card,
        deck.read(fields["trump"]) if "trump" in fields else default.trump,
        whole_number("The seat", _number(fields["seat"]), 0, (players or counts[0]) - 1)
        if "seat" in fields
        else default.seat,
    )


def _fields(given: object) -> dict[str, str]:
    if not isinstance(given, str):
        raise InputError(f"A link is text, not {quoted(given)}.")
    if len(given) > LONGEST:
        raise InputError(f"A link has at most {LONGEST} characters, and this has {len(given)}.")
    text = given.strip().partition("#")[0]
    if _NUMBER.fullmatch(text):
        return {"deal": text}
    query = text.partition("?")[2] if "?" in text else text
    if query and "=" not in query:
        raise InputError(
            f"{quoted(text)} holds no deal. Give the whole link, or a deal code such as 4711."
        )
    fields: dict[str, str] = {}
    # A link copied out of a web page's source still has its ampersands escaped.
    for key, value in parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True):
        if key in fields:
            raise InputError(f"The link gives {quoted(key)} twice.")
        if not _PASSENGERS.fullmatch(key):
            fields[key] = value
    return fields


def _number(text: str) -> Any:
    """Text that is no number is passed on, so that the setting's own error quotes it."""
    return int(text) if _NUMBER.fullmatch(text) else text


def _value(option: Option, text: str) -> object:
    match option.default:
        case bool():
            if text not in _TRUTH:
                raise unknown(f"{option.name} setting", text, _TRUTH)
            return _TRUTH[text]
        case int():
            return _number(text)
        case str():
            return text
    return [_number(each) for each in text.split(".")]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ".".join(map(str, value)) if isinstance(value, tuple) else str(value)
