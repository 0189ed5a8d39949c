"""What the lab is given: a start, bots, and rule sets, with how a pair of those differ."""

from cardkit.bots.roster import NAMES, Bot
from cardkit.core.descriptor import USUAL_PLAYERS, describe, rules_of
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import Game, View
from cardkit.core.options import RuleSet, differences, options, overridden
from cardkit.core.words import listed
from cardkit.lab.sampling import Start

NEW_CARDS = (
    "These rules deal different cards from the same deal code, "
    "so much of that is the luck of a new deal."
)


def read_start(given: object) -> Start:
    if isinstance(given, View):
        raise InputError(
            "A view holds too little to play on from. Give the game, or a position with '?' "
            "for each unknown card; or view.rules, for new games."
        )
    if not isinstance(given, Game):
        return rules_of(given)
    if given.is_over:
        raise InputError(
            "That game is over, so there is nothing to play. Give game.restart(), "
            "or game.rules for new games."
        )
    return given


def read_bots(bots: object, start: Start) -> tuple[str | Bot, ...]:
    """One name or function for each seat, for as many seats as the start allows."""
    if not isinstance(bots, list | tuple):
        raise InputError(
            f"bots must be a list with one for each seat, such as ['shrewd'] * 4, "
            f"not {quoted(bots)}."
        )
    if isinstance(start, Game) and len(bots) != len(start.names):
        raise InputError(
            f"The position has {len(start.names)} players, so give as many bots, not {len(bots)}."
        )
    counts = describe(start).player_counts(rules_of(start))
    whole_number("The number of bots", len(bots), counts[0], counts[-1])
    for bot in bots:
        if isinstance(bot, str) and bot not in NAMES:
            raise InputError(f"{unknown('bot', bot, NAMES)} Give your own bot without quotes.")
        if not isinstance(bot, str) and not callable(bot):
            raise InputError(
                f"A bot is a name, such as 'steady', or a function from a view to a move, "
                f"not {quoted(bot)}."
            )
    return tuple(bots)


def read_pair(first: object, second: object) -> tuple[RuleSet, RuleSet]:
    """Two rule sets of one game. The second may be the name of a preset."""
    original = rules_of(first)
    is_preset = isinstance(second, str) and second != describe(original).name
    pair = original, original.preset(str(second)) if is_preset else rules_of(second)
    one, other = (describe(rules).title for rules in pair)
    if one != other:
        raise InputError(f"Both rule sets must be for one game, but these are {one} and {other}.")
    return pair


def refuse_positions(*given: object) -> None:
    if any(isinstance(each, Game) and each.seed is None for each in given):
        raise InputError(
            "Rule sets are measured on whole games, and not from a position. Give game.rules, "
            "or play on from the position with lab.simulate."
        )


def changed_options(rules: RuleSet, usual: RuleSet) -> dict[str, object]:
    """By their labels. Those that are overridden are left out."""
    changed = differences(rules, usual).keys() - overridden(rules)
    return {
        each.label: getattr(rules, each.name) for each in options(rules) if each.name in changed
    }


def changes_in_words(original: RuleSet, changed: RuleSet) -> str:
    def spoken(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return " ".join(map(str, value))
        return str(value).replace("_", " ") if value != "" else "none"

    was = {each.label: getattr(original, each.name) for each in options(original)}
    said = [
        f"“{label}” goes from {spoken(was[label])} to {spoken(value)}"
        for label, value in changed_options(changed, original).items()
    ]
    if original != changed and not said:
        return "The scoring formula takes the place of the points that differ."
    return f"{listed(said)}." if said else "The two rule sets are the same."


def usual_table(*sets: RuleSet) -> int:
    return min(shared_tables(*sets), key=lambda players: abs(players - USUAL_PLAYERS))


def shared_tables(*sets: RuleSet) -> list[int]:
    """The numbers of players that all these rule sets allow."""
    counts = [describe(rules).player_counts(rules) for rules in sets]
    small, large = min(counts, key=max), max(counts, key=min)
    if shared := [players for players in small if players in large]:
        return shared
    raise InputError(
        f"One rule set is for {small[0]} to {small[-1]} players and another for "
        f"{large[0]} to {large[-1]}, so no table can play both."
    )


def deal_alike(one: RuleSet, other: RuleSet, players: int) -> bool:
    """Whether both rule sets use one deck, and start with the same hands."""
    game = describe(one)
    hands = {game.new_game(players, 0, rules).view(0).hand for rules in (one, other)}
    return game.deck(one) == game.deck(other) and len(hands) == 1
