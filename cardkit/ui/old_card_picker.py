"""``CardPicker``: the one way to choose a card by tapping, first its colour and then its number."""

from collections.abc import Collection, Iterable

from markupsafe import Markup

from cardkit.core.cards import Card, Colour
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render

_PREFIX = "picker:"


class CardPicker:
    """A pad of colours, numbers and action cards, to put in a page that a ``Surface`` shows.

    Give each of the page's actions to ``press``. The colour stays chosen from card to card.

    >>> from cardkit import rage
    >>> picker, rules = CardPicker(), rage.Rules()
    >>> pad = picker.html(describe(rules).deck(rules), rules)
    >>> picker.press("picker:green"), picker.press("picker:G7"), picker.press("undo")
    (None, G7, None)
    """

    def __init__(self) -> None:
        self.colour: Colour | None = None
        self._free: dict[str, Card] = {}

    def html(self, cards: Iterable[Card], rules: RuleSet, spent: Collection[Card] = ()) -> Markup:
        """The pad for these cards. Those that are ``spent`` keep their places, but are disabled."""
        kinds = list(dict.fromkeys(cards))
        self._free = {str(card): card for card in kinds if card not in spent}
        colours = list(dict.fromkeys(card.colour for card in kinds if card.colour))
        colour = self.colour if self.colour in colours else None
        shown = colour or next(iter(colours), None)
        face = describe(rules).face
        return render(
            "ui/old_card_picker.html",
            prefix=_PREFIX,
            colours=colours,
            colour=colour,
            numbers=[card for card in kinds if card.colour and card.colour is shown],
            actions=[(card, face(card, rules)) for card in kinds if not card.colour],
            spent=spent,
        )

    def press(self, act: str) -> Card | None:
        """The card that this action picks. It is None for a colour, and for any other button."""
        if not act.startswith(_PREFIX):
            return None
        key = act.removeprefix(_PREFIX)
        if key in list(Colour):
            self.colour = Colour(key)
        return self._free.get(key)
