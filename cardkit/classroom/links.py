"""A class link: a page of the site, with the rules and the deal in its query.

Anyone can write a link, so each value is matched as text against what it may be. Nothing in a
link is evaluated, and nothing in it names a file or a module.
"""

import hashlib
import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from cardkit.classroom.activities import Activity, lessons, read_activity
from cardkit.core.cards import Card, Colour, Deck
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import Descriptor, describe, shipped_games
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import Game
from cardkit.core.options import Option, RuleSet, differences, edition_name, options, presets
from cardkit.core.words import counted
from cardkit.files.addresses import LONGEST, read_site
from cardkit.lab.one_card import OneCard

MOST_LESSONS = 99

_KEYS = (
    *("game", "deal", "players", "rules", "card", "trump", "seat", "position"),
    *("lessons", "check_up", "exit_question"),
)
_SEAL_LENGTH = 3
# What a sentence, a chat or a mail program puts round a link.
_BEFORE, _AFTER = "#*`<([\"'“\u2018„«", "*`.,;:!?…]\"'”\u2019»"
_BRACKETS = {")": "(", ">": "<"}
# Outlook and Google pass a link through an address of their own.
_REDIRECT = re.compile(r"[?&](?:url|q|u)=(http[^&]+)")
_NUMBER = re.compile(r"-?[0-9]{1,12}")
_TRUTH = {"yes": True, "no": False}


@dataclass(frozen=True)
class Link:
    """The rules and the deal that a class shares.

    ``card``, ``trump`` and ``seat`` (0 leads) are the hand of a chance experiment.
    ``position`` is a sandbox's code, for the projector. The last three fields set homework.
    """

    rules: RuleSet
    code: int = 1
    players: int | None = None
    card: Card | None = None
    trump: Card | None = None
    seat: int = 0
    position: str = ""
    lessons: tuple[int, ...] = ()
    check_up: bool = False
    exit_question: int = 0

    @property
    def game(self) -> Descriptor:
        return describe(self.rules)

    @property
    def sets_homework(self) -> bool:
        return bool(self.lessons or self.check_up or self.exit_question)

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
            "position": self.position or None,
            "lessons": self.lessons or None,
            "check_up": self.check_up or None,
            "exit_question": self.exit_question or None,
        }
        return urlencode({key: _text(value) for key, value in values.items() if value is not None})

    def address(self, site: str, activity: str) -> str:
        return f"{read_site(site)}classroom/{read_activity(activity).name}.html?{self.query}"

    def as_read_by(self, activity: Activity) -> "Link":
        """Only what the activity follows, with its defaults filled in. Two links give it the same
        cards just when these are equal."""
        link = Link(self.rules if activity.follows_rules else self.game.rules(), self.code)
        if activity.follows_players:
            players = self.players or activity.players or len(self.new_game().names)
            link = replace(link, players=players)
        if activity.follows_hand:
            card, trump = self.game.feature(OneCard).example
            link = replace(link, card=self.card or card, trump=self.trump or trump, seat=self.seat)
        if activity.follows_homework:
            link = replace(
                link, lessons=self.lessons, check_up=self.check_up, exit_question=self.exit_question
            )
        return replace(link, position=self.position) if activity.follows_position else link

    def seal(self, activity: Activity) -> tuple[Colour, ...]:
        """Three colours that stand for the activity's cards, to be compared across a room."""
        digest = hashlib.sha256(self.as_read_by(activity).query.encode()).digest()
        colours = list(Colour)
        return tuple(colours[byte % len(colours)] for byte in digest[:_SEAL_LENGTH])

    def in_words(self, activity: Activity) -> str:
        """
        >>> from cardkit import rage
        >>> Link(rage.Rules(), 7).in_words(read_activity("chance"))
        'Deal code 7 · 2 players · Classic rules'
        """
        words = [f"Deal code {self.code}"]
        if players := self.as_read_by(activity).players:
            words.append(counted(players, "player"))
        if activity.follows_rules:
            words.append(edition_name(self.rules))
        return " · ".join(words)


def plain_link(game: object) -> Link:
    """The link to go by when none is given: for a rule set, or a game's classic rules."""
    return Link(game if isinstance(game, RuleSet) else describe(game).rules())


def read_link(given: object, default: Link) -> Link:
    """Read a link from a whole address, its query alone, or just a deal code. If it names neither
    a game nor an edition, it changes ``default``.

    >>> from cardkit import rage
    >>> link = read_link("school.example/play.html?deal=7&miss_points=0", Link(rage.Rules()))
    >>> link.code, link.rules
    (7, Rules(miss_points=0))
    """
    named = _fields(given)
    fields = {key: values[0] for key, values in named.items()}
    if "game" in fields:
        default = Link(describe(fields.pop("game")).rules())
    rules = default.rules.preset(fields.pop("rules")) if "rules" in fields else default.rules
    known = {each.name: each for each in options(rules)}
    _refuse_slips(named, [*_KEYS, *known])
    if "://" in str(given) and not any(key in _KEYS or key in known for key in named):
        raise _no_deal(str(given))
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
        fields.get("position", ""),
        _lessons(fields["lessons"]) if "lessons" in fields else default.lessons,
        _truth("check_up", fields["check_up"]) if "check_up" in fields else default.check_up,
        whole_number("The exit question", _number(fields["exit_question"]), 1, len(lessons()))
        if "exit_question" in fields
        else default.exit_question,
    )


def _fields(given: object) -> dict[str, list[str]]:
    """Each key of the query, with every value that it is given."""
    if not isinstance(given, str):
        raise InputError(f"A link is text, not {quoted(given)}.")
    if len(given) > LONGEST:
        raise InputError(f"A link has at most {LONGEST} characters, and this has {len(given)}.")
    text = "".join(filter(str.isprintable, given))
    if wrapped := _REDIRECT.search(text):
        text = unquote(wrapped[1])
    text = _unpunctuated(text.strip().lstrip(_BEFORE).partition("#")[0])
    if _NUMBER.fullmatch(text):
        return {"deal": [text]}
    query = text.partition("?")[2] if "?" in text else text
    if query and "=" not in query:
        raise _no_deal(text)
    # A link copied out of a web page's source still has its ampersands escaped, and a mailer may
    # add its own keys after a second question mark.
    fields: dict[str, list[str]] = {}
    for key, value in parse_qsl(re.sub(r"&amp;|\?", "&", query), keep_blank_values=True):
        fields.setdefault(key.strip(), []).append(_unpunctuated(value))
    return fields


def _unpunctuated(text: str) -> str:
    text = text.strip().rstrip(_AFTER)
    while (end := text[-1:]) in _BRACKETS and text.count(end) > text.count(_BRACKETS[end]):
        text = text[:-1].rstrip(_AFTER)
    return text


def _no_deal(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} holds no deal. Give the whole link, or a deal code such as 4711."
    )


def _refuse_slips(fields: dict[str, list[str]], settings: list[str]) -> None:
    """Servers and mailers add keys of their own, which are passed over. One that looks like ours
    is a slip, and to pass over it would deal other cards than the class has."""
    other_games = {each.name for game in shipped_games() for each in options(game.rules())}
    for key, values in fields.items():
        if key in settings:
            if len(set(values)) > 1:
                raise InputError(f"The link gives {quoted(key)} twice.")
        elif key in other_games:
            raise InputError(f"This game has no setting {quoted(key)}.")
        elif near := get_close_matches(key.lower()[:50], settings, 1, 0.75):
            raise InputError(f"There is no setting {quoted(key)}. Did you mean {near[0]!r}?")


def _lessons(text: str) -> tuple[int, ...]:
    numbers = (whole_number("A lesson", _number(n), 0, MOST_LESSONS) for n in text.split("."))
    return tuple(sorted(set(numbers)))


def _truth(name: str, text: str) -> bool:
    if text not in _TRUTH:
        raise unknown(f"{name} setting", text, _TRUTH)
    return _TRUTH[text]


def _number(text: str) -> Any:
    """Text that is no number is passed on, so that the setting's own error quotes it."""
    return int(text) if _NUMBER.fullmatch(text) else text


def _value(option: Option, text: str) -> object:
    match option.default:
        case bool():
            return _truth(option.name, text)
        case int():
            return _number(text)
        case str():
            return text
    return [_number(each) for each in text.split(".")]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ".".join(map(str, value)) if isinstance(value, tuple) else str(value)
