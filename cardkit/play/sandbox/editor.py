"""``Editor``: set up a position by tapping, in the sandbox and on the projector."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardkit.core.cards import Card, Cards, Colour
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.positions import UNKNOWN
from cardkit.core.scene import Face
from cardkit.core.words import capital, signed
from cardkit.draw.controls import Button, player_count
from cardkit.draw.pages import Group, Message, Page, Parts, row
from cardkit.play.sandbox.contract import sandboxing
from cardkit.play.sandbox.draft import DEALER, GONE, Draft, Slot
from cardkit.ui.card_picker import CardPicker

_MOST_UNDOS = 200


class _SlotPage(Page, template="play/sandbox/slot.html"):
    """``opener`` shows the slot's keys. A card with no face is unknown."""

    slot: Slot
    title: str
    opener: Button | None
    is_open: bool
    cards: Sequence[tuple[Button, Face | None]] = ()


class _Pad(Page, template="play/sandbox/pad.html"):
    """The keys for the open slot. Screen readers hear its ``contents`` after each tap."""

    title: str
    question: str
    help: str
    buttons: Parts
    keys: Parts
    contents: str
    in_view: str

    @property
    def spoken(self) -> str:
        return self.contents


class _Row(Page, template="play/sandbox/row.html"):
    """One player's slots or, with no ``player``, the table's."""

    player: Button | None
    slots: Sequence[_SlotPage]
    pad: _Pad | None


class Editor:
    """Part of a widget's page: a draft that changes as it is tapped, and never loses an entry.

    ``game`` is the position, or None while there is a ``problem``. ``restarts`` counts the times
    that all the cards were replaced at once.

    >>> from cardkit import rage
    >>> Editor(sandboxing(rage).blank(rage.Rules(), ("Ada", "Ben"))).problem
    'Give a player a card to begin.'
    """

    def __init__(self, draft: Draft, on_change: Callable[[], object] = lambda: None) -> None:
        self._form, self._picker = sandboxing(draft.rules), CardPicker(self._pick, self._colour)
        self._earlier: list[Draft] = []
        self._on_change, self.restarts = on_change, 0
        self._take(draft)
        self._close()

    def change(self, draft: Draft) -> None:
        """Go on with another draft. Undo comes back to this one."""
        if draft != self.draft:
            self._earlier = [*self._earlier[-_MOST_UNDOS:], self.draft]
            self._take(draft)
            self._on_change()

    def restart(self, draft: Draft) -> None:
        """Change to a draft that keeps nothing of this one."""
        self.restarts += 1
        self.change(draft)
        self._close()

    def open(self, key: str, place: int | None = None) -> None:
        """Show the keys for a slot: to add to it, or to change its card at ``place``."""
        self._key, self._place, self._declaring = key, place, ""
        self._awaits_number = False

    @property
    def is_open(self) -> bool:
        """Whether the keys for a slot are on show."""
        return self._slot is not None

    def page(self) -> Page:
        draft = self.draft
        players, counts = len(draft.names), describe(draft.rules).player_counts(draft.rules)
        blank = self._form.blank(draft.rules, draft.names)
        is_begun = draft.entries != blank.entries
        tools = row(
            player_count(players, counts, self._seat),
            row(
                Button("Deal", self._deal, "quiet", enabled=players in counts),
                Button("Clear", partial(self.restart, blank), "quiet", enabled=is_begun),
                Button("Undo", self._undo, "quiet", enabled=bool(self._earlier), repeat=True),
            ),
            css="ck-editor-tools",
        )
        problem = Message("" if self.is_open else self.problem, "bad" if is_begun else "info")
        rows = map(self._row, (None, *draft.seats))
        return Group([*rows, problem, tools], "ck-editor", label="The position")

    def _row(self, seat: int | None) -> _Row:
        player, slot = None, self._slot
        if seat is not None:
            name, to_play = self.draft.names[seat], seat == self._form.turn(self.draft)
            give_turn = partial(self._give_turn, seat)
            player = Button(name, give_turn, pressed=to_play, said=f"{name} is to play")
        slots = [self._slot_page(each) for each in self._slots if each.seat == seat]
        return _Row(player, slots, self._pad(slot) if slot and slot.seat == seat else None)

    def _slot_page(self, slot: Slot) -> _SlotPage:
        title, is_open = self._title(slot), slot.key == self._key
        toggle = partial(self._toggle, slot.key)
        if not slot.cards:
            shown, colour = self._word_in(slot)
            said = f"{title}: {'not yet' if shown == UNKNOWN else shown}"
            return _SlotPage(slot, title, Button(shown, toggle, colour=colour, said=said), is_open)
        cards = []
        for place, face in enumerate(self._faces_in(slot)):
            said = f"{title}: {face.name if face else 'unknown card'}"
            is_picked = is_open and place == self._place
            cards.append((Button(said, partial(toggle, place), pressed=is_picked, said=said), face))
        what = f"the {title.lower()}" if slot.seat is None else title
        add = Button("+", toggle, said=f"{'Choose' if slot.most == 1 else 'Add to'} {what}")
        has_room = len(self.draft[slot.key]) < slot.most
        is_adding = is_open and self._place is None
        return _SlotPage(slot, title, add if has_room else None, is_adding, cards)

    def _pad(self, slot: Slot) -> _Pad:
        title, place, buttons = self._title(slot), self._place, []
        question, help = f"{title}.", slot.help
        if self._declaring:
            question, help = f"What was the {capital(self._declaring)} played as?", ""
        elif slot.cards:
            help = help or "Pick a colour, then a number."
            if slot.has_unknowns:
                unknown = partial(self._enter, UNKNOWN)
                buttons.append(Button("Unknown", unknown, repeat=place is None))
            if place is not None and place < len(self.draft[slot.key]):
                buttons.append(Button("Remove", partial(self._enter, "")))
        keys = self._keys(slot)
        return _Pad(
            title,
            question,
            help,
            buttons=[*buttons, Button("Done", self._close, "quiet")],
            keys=[
                self._card_keys(slot) if slot.cards else None,
                row(*keys, css="ck-editor-keys") if keys else None,
                Message(self.problem),
            ],
            contents=self._contents(slot),
            in_view=f"{slot.key} {self._picker.colour}",
        )

    def _keys(self, slot: Slot) -> list[Button]:
        if slot.span:
            steps = [-10, -1, 1, 5, 10, *([50] if len(slot.span) > 100 else [])]
            return [
                Button(signed(step), partial(self._add, slot, step), repeat=True, focus=step == 1)
                for step in steps
            ]
        # The card picker already has a button for each colour.
        words = [word for word in slot.words if not (slot.cards and word.colour)]
        return [
            Button(
                word.label,
                partial(self._enter, word.value),
                colour=word.colour,
                pressed=word.value in self.draft[slot.key],
                repeat=True,
                focus=word is words[0],
            )
            for word in words
        ]

    def _card_keys(self, slot: Slot) -> Page:
        rules = self.draft.rules
        if self._declaring:
            return self._picker.page(slot.declares[self._declaring], rules)
        # The card that is being replaced is free, and so is one that has gone.
        free = self.draft[slot.key] if slot.most == 1 else ()
        if self._place is not None:
            free = self.draft[slot.key][self._place : self._place + 1]
        left, deck = self._copies_left(self.draft), set(describe(rules).deck(rules))
        offered = [card for card in slot.cards if card in deck]
        left.update(map(_card_in, free if slot.key == GONE else (*free, *self.draft[GONE])))
        return self._picker.page(offered, rules, [card for card in offered if left[str(card)] <= 0])

    def _copies_left(self, draft: Draft) -> Counter[str]:
        left = Counter(map(str, describe(draft.rules).deck(draft.rules)))
        left.subtract(_card_in(it) for slot in self._slots if slot.cards for it in draft[slot.key])
        return left

    def _title(self, slot: Slot) -> str:
        if slot.seat is None:
            return slot.label
        return f"{self.draft.names[slot.seat]}'s {slot.noun or slot.label.lower()}"

    def _contents(self, slot: Slot) -> str:
        if slot.cards:
            names = [face.name if face else "unknown" for face in self._faces_in(slot)]
        else:
            names = [self._word_in(slot)[0]]
        owner = "" if slot.seat is None else f"{self.draft.names[slot.seat]}, "
        return f"{owner}{slot.label}: {', '.join(names) or 'empty'}."

    def _word_in(self, slot: Slot) -> tuple[str, Colour | None]:
        value = self.draft.word(slot.key) or slot.empty
        word = next((word for word in slot.words if word.value == value), None)
        return (value if word.colour else word.label, word.colour) if word else (value, None)

    def _faces_in(self, slot: Slot) -> list[Face | None]:
        return [self._face(slot, entry) for entry in self.draft[slot.key]] + [None] * slot.implied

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

    def _toggle(self, key: str, place: int | None = None) -> None:
        self.open("" if (key, place) == (self._key, self._place) else key, place)

    def _edit(self, draft: Draft) -> None:
        self.change(self._form.settled(self.draft, draft))

    def _undo(self) -> None:
        self._take(self._earlier.pop())
        self._close()
        self._on_change()

    def _deal(self) -> None:
        names, rules = self.draft.names, self.draft.rules
        self.restart(self._form.draft(describe(rules).new_game(names, read_seed(None), rules)))

    def _give_turn(self, seat: int) -> None:
        self._edit(replace(self.draft, turn=seat))

    def _add(self, slot: Slot, step: int) -> None:
        number = (self.draft.number(slot.key) or 0) + step
        self._edit(self.draft.put(slot.key, min(max(number, slot.span[0]), slot.span[-1])))

    def _seat(self, more: int) -> None:
        """Add or drop the last player. A seat that comes back finds its cards again."""
        draft, players = self.draft, len(self.draft.names) + more
        names = (*draft.names, *(name for name in DEFAULT_NAMES if name not in draft.names))
        seated = self._form.blank(draft.rules, names[:players])
        entries = dict(draft.entries)
        if (draft.number(DEALER) or 0) >= players:
            del entries[DEALER]
        for slot in self._form.slots(seated):
            if (slot.seat or 0) >= len(draft.names) and seated[slot.key]:
                entries.setdefault(slot.key, seated[slot.key])
        turn = min(draft.turn, players - 1)
        self._edit(replace(draft, names=seated.names, entries=entries, turn=turn))
        self._close()

    def _colour(self, colour: Colour) -> None:
        """Where a colour alone will do, it counts at once, and a number may still follow."""
        if (slot := self._slot) and slot.takes(colour):
            self._put(slot, colour)
            self._awaits_number = self._place is None

    def _pick(self, card: Card) -> None:
        if self._declaring:
            self._enter(f"{self._declaring}={card}")
        elif self._slot and str(card) in self._slot.declares:
            self._declaring = str(card)
        else:
            self._enter(str(card))

    def _put(self, slot: Slot, entry: str) -> None:
        entries, place = list(self.draft[slot.key]), self._place
        if slot.most == 1:
            entries = [entry]
        elif self._awaits_number:
            entries[-1:] = [entry]
        elif place is None:
            entries.append(entry)
        else:
            entries[place : place + 1] = [entry]
        draft = self.draft.put(slot.key, *entries)
        card, gone = _card_in(entry), list(draft[GONE])
        if slot.key != GONE and card in gone and self._copies_left(draft)[card] < 0:
            gone.remove(card)
            draft = draft.put(GONE, *gone)
        self._edit(draft)

    def _enter(self, entry: str) -> None:
        slot = self._slot
        assert slot
        self._put(slot, entry)
        if self._place is None and entry and len(self.draft[slot.key]) < slot.most:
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


def _card_in(entry: str) -> str:
    """Of "wild=R16", "wild"."""
    return entry.partition("=")[0]


def _find(cards: Cards, written: str) -> Card:
    return next(card for card in cards if str(card) == written)
