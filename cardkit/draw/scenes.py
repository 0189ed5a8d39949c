"""``Felt``: a scene as a page, with a button for each card and choice that can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY
from functools import partial

from cardkit.core.scene import Choice, Click, Scene, Spot
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page
from cardkit.draw.prose import other_seats


class _Marked(Page, template="marked.html"):
    choice: Choice


class Felt(Page, template="scene.html"):
    """The table. Without ``on_click`` its cards and choices are only to look at.

    The ``message`` lies under the hand, and a widget's own ``buttons`` before the game's choices.
    An ``inset``, such as a round's result, lies on the felt in place of an empty hand.
    """

    scene: Scene
    on_click: Callable[[Click], object] | None = None
    message: Message | None = None
    _: KW_ONLY
    buttons: Sequence[Button] = ()
    inset: Page | None = None

    @property
    def spoken(self) -> str:
        return self.scene.prompt

    @property
    def others(self) -> Sequence[int]:
        return other_seats(self.scene)

    @property
    def is_asking(self) -> bool:
        """Whether the way on is a button, and not a card."""
        choices = (not (each.quiet or each.barred) for each in self.scene.choices)
        return any(choices) or any(each.focus for each in self.buttons)

    @property
    def choices(self) -> list[Button]:
        if self.on_click is None:
            return [*self.buttons]
        return [
            *self.buttons,
            *(self._choice(each, "primary") for each in self.scene.choices),
            *(self._choice(each, "quiet") for each in self.scene.interruptions),
        ]

    def button_for(self, spot: Spot, focus: bool) -> Button | None:
        if self.on_click is None or spot.click is None:
            return None
        name = spot.face.name if spot.face else "a card, face down"
        return Button(
            name,
            partial(self._card, spot.key or name, spot.click),
            said=name,
            pressed=spot.picked or None,
            focus=focus and not (spot.picked or spot.barred),
        )

    def _card(self, _key: str, click: Click) -> None:
        """The key is for the button's name, which then follows the card wherever it lies."""
        if self.on_click:
            self.on_click(click)

    def _choice(self, choice: Choice, usual: str) -> Button:
        assert self.on_click
        kind = "barred" if choice.barred else "quiet" if choice.quiet else usual
        return Button(
            _Marked(choice).html if choice.mark else choice.label,
            partial(self.on_click, choice.click),
            kind + " advised" * choice.advised,
            colour=choice.colour,
            repeat=bool(choice.hotkey),
            hotkey=choice.hotkey,
            focus=kind == "primary",
        )
