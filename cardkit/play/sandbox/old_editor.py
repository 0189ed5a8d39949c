"""``Editor``: set up a position by tapping, in the sandbox and on the projector."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from cardkit.core.cards import Card, Cards
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import UNKNOWN
from cardkit.core.scene import Face
from cardkit.draw.templating import render
from cardkit.play.sandbox.contract import sandboxing
from cardkit.play.sandbox.draft import DEALER, Draft, Slot
from cardkit.ui.old_card_picker import CardPicker

_MOST_UNDOS = 200


class EnteredCard(NamedTuple):
    """A card in a slot, at its ``place`` among the entries. With no ``face``, it is unknown."""

    place: int
    face: Face | None
    caption: str


class Editor:
    """Draws a draft, and changes it as its buttons are pressed. It never drops what was entered.

    ``game`` is the position, or None while there is a ``problem``.

    >>> from cardkit import rage
    >>> editor = Editor(sandboxing(rage).draft(rage.position(["R7", "R9"], "G5")))
    >>> for act in ("edit:card:hand1:0", "edit:remove", "edit:card:hand0:0", "edit:remove"):
    ...     editor.press(act)
    >>> editor.problem
    'Give a player a card to begin.'
    """

    def __init__(self, draft: Draft) -> None:
        self._form, self._picker = sandboxing(draft.rules), CardPicker()
        self._earlier: list[Draft] = []
        self._take(draft)
        self._close()

    def change(self, draft: Draft) -> None:
        """Go on with another draft. Undo comes back to this one."""
        if draft != self.draft:
            self._earlier = [*self._earlier[-_MOST_UNDOS:], self.draft]
            self._take(draft)

    def open(self, key: str, place: int | None = None) -> None:
        """Show the keys for a slot: to add to it, or to change its card at ``place``."""
        self._key, self._place, self._declaring = key, place, ""

    def press(self, act: str) -> None:
        """Follow a button of ``html``. Any other action is passed over."""
        draft, slot = self.draft, self._slot
        if slot and act.startswith("picker:"):
            self._pick(slot, self._picker.press(act))
        match act.split(":"):
            case ["edit", "slot", key] if (key, None) != (self._key, self._place):
                self.open(key)
            case ["edit", "card", key, place] if (key, int(place)) != (self._key, self._place):
                self.open(key, int(place))
            case ["edit", "slot" | "card" | "done", *_]:
                self._close()
            case ["edit", "word", value] if slot:
                self._enter(slot, value)
            case ["edit", "add", step] if slot:
                number = (draft.number(slot.key) or 0) + int(step)
                self.change(draft.put(slot.key, min(max(number, slot.span[0]), slot.span[-1])))
            case ["edit", "remove"] if slot and self._place is not None:
                self._enter(slot, "")
            case ["edit", "turn", seat]:
                self.change(replace(draft, turn=int(seat)))
            case ["edit", "players", step]:
                self._start_on(self._seated(len(draft.names) + int(step)))
            case ["edit", "deal"]:
                dealt = describe(draft.rules).new_game(draft.names, read_seed(None), draft.rules)
                self._start_on(self._form.draft(dealt))
            case ["edit", "clear"]:
                self._start_on(self._form.blank(draft.rules, draft.names))
            case ["edit", "undo"] if self._earlier:
                self._take(self._earlier.pop())
                self._close()

    def html(self) -> Markup:
        draft, slot = self.draft, self._slot
        return render(
            "play/sandbox/old_editor.html",
            draft=draft,
            slots=self._slots,
            cards={each.key: self._cards_in(each) for each in self._slots if each.cards},
            turn=self._form.turn(draft),
            counts=describe(draft.rules).player_counts(draft.rules),
            open=slot,
            place=self._place,
            colour=self._picker.colour,
            declaring=self._declaring,
            picker=self._pad(slot) if slot and slot.cards else "",
            problem=self.problem,
            is_begun=draft.entries != self._form.blank(draft.rules, draft.names).entries,
            can_undo=bool(self._earlier),
        )

    @property
    def is_open(self) -> bool:
        """Whether the keys for a slot are on show."""
        return self._slot is not None

    @property
    def said(self) -> str:
        """What a screen reader is told after a tap: the open slot as it stands, and any problem."""
        if not (slot := self._slot):
            return self.problem
        labels = {word.value: word.label for word in slot.words if not word.colour}
        names = [labels.get(entry, entry) for entry in self.draft[slot.key]]
        if slot.cards:
            names = [card.face.name if card.face else "unknown" for card in self._cards_in(slot)]
        entries = ", ".join(names) or (slot.empty and labels.get(slot.empty, slot.empty)) or "empty"
        owner = "" if slot.seat is None else f"{self.draft.names[slot.seat]}, "
        return f"{owner}{slot.label}: {entries}. {self.problem}".strip()

    @property
    def _slot(self) -> Slot | None:
        return next((slot for slot in self._slots if slot.key == self._key), None)

    def _take(self, draft: Draft) -> None:
        self.draft, self._slots = draft, self._form.slots(draft)
        self.game: Game | None = None
        try:
            self.game, self.problem = self._form.game(draft), ""
        except InputError as error:
            self.problem = str(error)

    def _close(self) -> None:
        self.open("")

    def _start_on(self, draft: Draft) -> None:
        self.change(draft)
        self._close()

    def _seated(self, players: int) -> Draft:
        """The draft for more or fewer players. A seat that comes back finds its cards again."""
        draft = self.draft
        names = (*draft.names, *(name for name in DEFAULT_NAMES if name not in draft.names))
        seated = self._form.blank(draft.rules, names[:players])
        entries = dict(draft.entries)
        if (draft.number(DEALER) or 0) >= players:
            del entries[DEALER]
        for slot in self._form.slots(seated):
            if (slot.seat or 0) >= len(draft.names) and seated[slot.key]:
                entries.setdefault(slot.key, seated[slot.key])
        return replace(
            draft, names=seated.names, entries=entries, turn=min(draft.turn, players - 1)
        )

    def _pick(self, slot: Slot, card: Card | None) -> None:
        colour = self._picker.colour
        if card is None:
            # Where a colour alone will do, it counts at once, and a number may still follow.
            if colour and slot.takes(colour):
                self.change(self.draft.put(slot.key, colour))
        elif self._declaring:
            self._enter(slot, f"{self._declaring}={card}")
        elif str(card) in slot.declares:
            self._declaring = str(card)
        else:
            self._enter(slot, str(card))

    def _enter(self, slot: Slot, entry: str) -> None:
        entries, place = list(self.draft[slot.key]), self._place
        if slot.most == 1:
            entries = [entry]
        elif place is None:
            entries.append(entry)
        else:
            entries[place : place + 1] = [entry]
        self.change(self.draft.put(slot.key, *entries))
        if place is None and len(entries) < slot.most:
            self.open(slot.key)
        else:
            self.open(self._next_to_fill(slot) if entry and not slot.cards else "")

    def _next_to_fill(self, slot: Slot) -> str:
        """The next seat's slot of this kind if it is still in question, so that bids run on."""
        if slot.seat is None:
            return ""
        seat = (slot.seat + 1) % len(self.draft.names)
        alike = (each for each in self._slots if (each.label, each.seat) == (slot.label, seat))
        return next((it.key for it in alike if it.empty == UNKNOWN and not self.draft[it.key]), "")

    def _pad(self, slot: Slot) -> Markup:
        rules = self.draft.rules
        if self._declaring:
            return self._picker.html(slot.declares[self._declaring], rules)
        left = Counter(map(str, describe(rules).deck(rules)))
        offered = [card for card in slot.cards if str(card) in left]
        for each in self._slots:
            for place, entry in enumerate(self.draft[each.key] if each.cards else ()):
                if each is not slot or (place != self._place and slot.most > 1):
                    left[entry.partition("=")[0]] -= 1
        return self._picker.html(offered, rules, [card for card in offered if left[str(card)] <= 0])

    def _cards_in(self, slot: Slot) -> list[EnteredCard]:
        entries = (*self.draft[slot.key], *[UNKNOWN] * slot.implied)
        captions = dict(enumerate(slot.captions))
        return [
            EnteredCard(place, self._face(slot, entry), captions.get(place, ""))
            for place, entry in enumerate(entries)
        ]

    def _face(self, slot: Slot, entry: str) -> Face | None:
        if entry == UNKNOWN:
            return None
        if word := next((word for word in slot.words if word.value == entry), None):
            return Face(word.label, word.colour, title="" if word.colour else word.label)
        name, _, declared = entry.partition("=")
        face = describe(self.draft.rules).face(_find(slot.cards, name), self.draft.rules)
        if not declared:
            return face
        card = _find(slot.declares[name], declared)
        return replace(
            face, name=f"{face.name} as {card.name}", colour=card.colour, number=card.number
        )


def _find(cards: Cards, written: str) -> Card:
    return next(card for card in cards if str(card) == written)
