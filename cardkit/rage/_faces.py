"""What Rage's cards show."""

from dataclasses import replace

from cardkit.core.cards import Card
from cardkit.core.scene import Face, number_face
from cardkit.core.words import signed
from cardkit.rage._rules import Rules
from cardkit.rage._tricks import Played

_ICONS = {
    "wild": "M12 2l2.9 6.6 7.1.7-5.4 4.8 1.6 7-6.2-3.7-6.2 3.7 1.6-7L2 9.3l7.1-.7z",
    "change": "M4 10a8 8 0 0 1 15-2M19 3v5h-5M20 14a8 8 0 0 1-15 2M5 21v-5h5",
    "out": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M5.6 5.6l12.8 12.8",
    "bonus": "M4 12v9h16v-9M2 8h20v4H2zM12 8v13M12 8C6 8 6 2 9 3s3 5 3 5 0-4 3-5 3 5-3 5",
    "mad": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M7 8l3.5 2M17 8l-3.5 2M8 17q4-4 8 0",
}


def face(card: Card, rules: Rules) -> Face:
    if card.colour:
        return number_face(card)
    does = {
        "wild": "any card",
        "change": "new trump",
        "out": "no trump",
        "bonus": f"{signed(rules.bonus_points)} points",
        "mad": f"{signed(rules.mad_points)} points",
    }
    title = card.action.title()
    return Face(title, title=title, does=does[card.action], icon=_ICONS[card.action])


def played_face(played: Played, rules: Rules) -> Face:
    """A card on the table, where a Wild shows what it counts as."""
    plain, declared = face(played.card, rules), played.counts_as
    if declared == played.card:
        return plain
    name = f"Wild as {declared.name}"
    return replace(plain, name=name, colour=declared.colour, number=declared.number)
