"""``CardPicker``: the one way to choose a card by tapping, first its colour and then its number."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from cardkit.core.cards import Card, Colour
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.scene import Face
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page


class _Pad(Page, template="ui/card_picker.html"):
    colours: Sequence[Button]
    numbers: Sequence[Button]
    actions: Sequence[tuple[Button, Face]]


class CardPicker:
    """A pad of colours, numbers and action cards. The colour stays chosen from card to card."""

    def __init__(
        self, on_pick: Callable[[Card], object], on_colour: Callable[[Colour], object] | None = None
    ) -> None:
        self.colour: Colour | None = None
        self._on_pick, self._on_colour = on_pick, on_colour

    def page(self, cards: Iterable[Card], rules: RuleSet, spent: Collection[Card] = ()) -> Page:
        """The pad for these cards. Those that are ``spent`` keep their places, but are disabled."""
        kinds = list(dict.fromkeys(cards))
        colours = list(dict.fromkeys(card.colour for card in kinds if card.colour))
        chosen = self.colour if self.colour in colours else None
        shown = chosen or next(iter(colours), None)
        faces = {card: describe(rules).face(card, rules) for card in kinds if not card.colour}
        return _Pad(
            colours=[
                Button(
                    each.capitalize(),
                    partial(self._choose_colour, each),
                    colour=each,
                    pressed=each == chosen,
                    focus=each == shown,
                )
                for each in colours
            ],
            numbers=[
                Button(
                    card.number,
                    partial(self._on_pick, card),
                    enabled=bool(chosen) and card not in spent,
                    colour=chosen,
                    said=card.name if chosen else "",
                )
                for card in kinds
                if card.colour and card.colour is shown
            ],
            actions=[
                (Button(face.name, partial(self._on_pick, card), enabled=card not in spent), face)
                for card, face in faces.items()
            ],
        )

    def _choose_colour(self, colour: Colour) -> None:
        self.colour = colour
        if self._on_colour:
            self._on_colour(colour)
