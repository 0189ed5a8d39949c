"""The base of the classroom's widgets, which follows a class link."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from weakref import WeakSet

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Text, row, stack
from cardkit.files.disk import home
from cardkit.ui.panel import Layout, Panel, Shown
from cardkit.ui.rules_form import field

_FOLLOWERS: "WeakSet[LinkedPanel]" = WeakSet()
_ASK_AGAIN = "Ask your teacher for the link again, or type the deal code below and press Enter."


class Seal(Page, template="classroom/seal.html"):
    """The same on every screen that has the same cards."""

    colours: tuple[Colour, ...]


class NewQuery(Page, template="classroom/new_query.html"):
    """The site's script puts this query in the page's address, so a reload and Next keep it."""

    query: str


def footer_row(*parts: Page | None) -> Page | None:
    return row(*parts, css="ck-class-footer") if any(parts) else None


class LinkedPanel(Panel):
    """A widget that follows a class link.

    A subclass writes ``_begin``, which sets its state for a link. While the link is sound,
    ``_body``, ``_about`` and ``_picture`` stand for ``_page``, ``_summary`` and ``_still``.

    A link that cannot be used shows why in place of the activity: a pupil must never work on
    another deal than the class's without knowing it. Panels that follow the page's own link move
    together: a link that is typed into one is followed by all, and becomes the page's address.
    """

    _activity = "play"
    """Its name in ``ACTIVITIES``, which says how much of the link it follows."""
    _classes = ""
    """Its CSS classes."""

    def __init__(self, game: object, *, link: str | None = None, layout: Layout = None) -> None:
        self._link = self._default = plain_link(game)
        self._problem, self._is_changing = "", False
        opened_with = os.environ.get("QUERY_STRING", "") if link is None else link
        self._home = home()
        # Equal for the panels of one page. A panel that was given a link belongs to none.
        self._page_id = (opened_with, self._default, self._home) if link is None else None
        self._new_query: str = next((each._new_query for each in self._neighbours()), "")
        self._read(self._new_query or opened_with)
        super().__init__(layout, f"ck-linked {self._classes}")
        _FOLLOWERS.add(self)

    def _text_box(
        self, label: str, on_text: Callable[[str], object], **traits: object
    ) -> ipywidgets.Text:
        box = field(ipywidgets.Text(description=label, **traits))
        box.observe(self._window.guarded(lambda change: on_text(change.new)), "value")
        return box

    @cached_property
    def _entry(self) -> ipywidgets.Text:
        return self._text_box("Link or deal code", self._follow_typed, continuous_update=False)

    def _begin(self, link: Link) -> None:
        """Start again. Raises InputError if the link will not do."""
        raise NotImplementedError

    def _body(self) -> Shown:
        raise NotImplementedError

    def _about(self) -> str:
        raise NotImplementedError

    def _picture(self) -> Markup:
        return super()._still()

    def _summary(self) -> str:
        return self._problem or self._about()

    def _still(self) -> Markup:
        return super()._still() if self._problem else self._picture()

    def _sign_out(self) -> str:
        """Hide a pupil's name and results, as "Start again" was pressed on this page. Gives the
        name for ``_sign_in``, or nothing if nobody was signed in."""
        return ""

    def _sign_in(self, pupil: str) -> None:
        """Undo ``_sign_out``, perhaps after a reload."""

    def _page(self) -> Shown:
        query = NewQuery(self._page_query() if self._page_id else "")
        if self._problem:
            return [query, Message(self._problem, "bad", _ASK_AGAIN), self._controls()]
        body, footer = self._body(), [each for each in self._footer() if each]
        return [
            body,
            stack(*footer, css="ck-class-foot") if footer else None,
            query if query.query else None,
            self._controls() if self._is_changing else None,
        ]

    def _footer(self) -> list[Page | None]:
        if not (words := self._deal_in_words()):
            return []
        deal = Text(words, "soft")
        if self._is_on_link():
            change = Button(
                "Change the deal", self._change_deal, "quiet", pressed=self._is_changing
            )
            return [footer_row(self._seal(), deal, change)]
        warning = Group([Text("Not the class's deal")], "ck-off-link")
        return [footer_row(warning, deal, Button("Back to the class's deal", self._rejoin))]

    def _controls(self) -> Shown:
        """What "Change the deal" opens."""
        return [self._entry]

    def _deal_in_words(self) -> str:
        """With no words, the footer says nothing of the deal."""
        return self._link.in_words(ACTIVITIES[self._activity])

    def _seal(self) -> Seal | None:
        return Seal(self._link.seal(ACTIVITIES[self._activity]))

    def _is_on_link(self) -> bool:
        """Whether the cards on show are still the link's."""
        return True

    def _page_query(self) -> str:
        """The query that the page's address should now have, or nothing to leave it as it is."""
        activity, link = ACTIVITIES[self._activity], self._link
        # Older links name a number of players that nobody chose. Next must not hand it on.
        if link.players and link.players == activity.players and not activity.follows_players:
            return replace(link, players=None).query
        return self._new_query

    def _neighbours(self) -> list["LinkedPanel"]:
        """The other open panels that follow the same page's link."""
        others = (each for each in _FOLLOWERS if each is not self and each.comm)
        return [each for each in others if self._page_id and each._page_id == self._page_id]

    def _on_this_link(self) -> list["LinkedPanel"]:
        """This panel, and the other open ones that are working on the same link."""
        working = (each for each in _FOLLOWERS if each.comm and not each._problem)
        return [each for each in working if (each._link, each._home) == (self._link, self._home)]

    def _change_deal(self) -> None:
        self._is_changing = not self._is_changing

    def _rejoin(self) -> None:
        self._show_link(self._link)

    def _read(self, text: str) -> None:
        with self._window.changing():
            try:
                self._show_link(read_link(text, self._default))
            except InputError as error:
                self._refuse(error)

    def _follow_typed(self, text: str) -> None:
        """A bare deal code keeps the rest of the link in use."""
        if text.strip():
            try:
                self._use(read_link(text, self._default if "=" in text else self._link))
                self._entry.value = ""
            except InputError as error:
                self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        self._problem = f"This link cannot be used. {error}"

    def _use(self, link: Link) -> None:
        """Move to another link, with the rest of the page. Raises InputError if it will not do."""
        self._show_link(link)
        self._new_query = link.query
        for each in self._neighbours():
            each._new_query = link.query
            each._read(link.query)

    def _show_link(self, link: Link) -> None:
        with self._window.changing():
            self._open(link)
            self._link, self._problem, self._is_changing = link, "", False

    def _open(self, link: Link) -> None:
        """A panel that keeps work reads it here, after ``_begin``."""
        self._begin(link)
