"""Why a card with a colour does not take a trick, for the puzzles and the referee alike."""

from collections.abc import Collection

from cardkit.core.cards import Card, Colour
from cardkit.rage._rules import Rules
from cardkit.rage._tricks import Taken


def why_it_loses(
    card: Card, best: Card, taken: Taken, earlier_trumps: Collection[Colour | None], rules: Rules
) -> tuple[str, str]:
    """The rule's id, and the end of a sentence that has named ``card``."""
    trump, led = taken.trump, taken.trick.led_colour
    replaced = set(earlier_trumps) - {trump, None}
    if card == best:
        return "rage.wild-tie", f"of two cards alike the {rules.wild_tie} one played is higher."
    if card.colour is best.colour:
        return (
            "rage.win-trump" if best.colour is trump else "rage.win-led",
            f"{best.name} is higher.",
        )
    if card.colour is led:
        now = " now" if replaced else ""
        return "rage.win-trump", f"{trump} is trump{now}, and any trump beats it."
    if card.colour in replaced:
        return "rage.trump-now", f"{card.colour} was no longer trump when the trick ended."
    nor_trump = f", and {trump} is trump" if trump else ""
    return "rage.win-led", f"{led} was led{nor_trump}. So no {card.colour} card can win."
