"""The base of the classroom's widgets, which follows a class link."""

import os
from dataclasses import replace
from weakref import WeakSet

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError
from cardkit.draw.templating import render
from cardkit.files.disk import home
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import field, fields

_FOLLOWERS: "WeakSet[LinkedPanel]" = WeakSet()


class LinkedPanel(Panel):
    """A widget that follows a class link.

    A subclass writes ``_begin``, which sets it up afresh for a link, and ``_about`` and
    ``_picture``, which stand for ``_summary`` and ``_still`` while the link is sound.

    A link that cannot be used shows why in place of the activity: a pupil must never work on
    another deal than the class's without knowing it. Panels that follow the page's own link move
    together: a link that is typed into one is followed by all, and becomes the page's address.
    """

    _activity = "play"
    """Its name in ``ACTIVITIES``, which says how much of the link it follows."""

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._surface, self._footer = Surface(), Surface()
        self._entry = field(ipywidgets.Text(description="Link or deal code"))
        self._entry.continuous_update = False
        self._entry_row = fields(self._entry)
        super().__init__()
        self._entry.observe(self._guarded(lambda change: self._follow(change["new"])), "value")
        self._link = self._default = plain_link(game)
        self._body: tuple[ipywidgets.Widget, ...] = ()
        self._is_changing = False
        self._problem = ""
        opened_with = os.environ.get("QUERY_STRING", "") if link is None else link
        self._home = home()
        self._page = (opened_with, self._default, self._home) if link is None else None
        self._page_id = self._page
        self._new_query: str = next((each._new_query for each in self._neighbours()), "")
        _FOLLOWERS.add(self)
        self._read(self._new_query or opened_with)

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        """Start again, and give the widgets to show. Raises InputError if the link will not do."""
        raise NotImplementedError

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        return self._begin(link)

    def _warning(self) -> str:
        return ""

    def _sign_out(self) -> str:
        """Stop showing a pupil's name and results, as "Start again" was pressed on this page.
        Gives what ``_sign_in`` needs to undo it, or nothing if nobody was signed in."""
        return ""

    def _sign_in(self, pupil: str) -> None:
        """Undo ``_sign_out``, perhaps after a reload."""

    def _under_footer(self) -> Markup:
        """More for the footer to show. Its buttons go to ``_on_footer``."""
        return Markup()

    def _is_on_link(self) -> bool:
        """Whether the cards on show are still the link's. Call ``_arrange`` when this changes."""
        return True

    def _about(self) -> str:
        raise NotImplementedError

    def _picture(self) -> Markup:
        return super()._still()

    def _summary(self) -> str:
        return self._problem or self._about()

    def _still(self) -> Markup:
        return super()._still() if self._problem else self._picture()

    def _neighbours(self) -> list["LinkedPanel"]:
        """The other open panels that follow the same page's link."""
        others = (each for each in _FOLLOWERS if each is not self and each.comm)
        return [each for each in others if self._page and each._page == self._page]

    def _on_this_link(self) -> list["LinkedPanel"]:
        """This panel, and the other open ones that are working on the same link."""
        working = (each for each in _FOLLOWERS if each.comm and not each._problem)
        return [each for each in working if (each._link, each._home) == (self._link, self._home)]

    def _read(self, text: str) -> None:
        try:
            self._show_link(read_link(text, self._default))
        except InputError as error:
            self._refuse(error)

    def _follow(self, text: str) -> None:
        """Go by a link that was typed. A bare deal code keeps the rest of the link in use."""
        if not text.strip():
            return
        try:
            self._use(read_link(text, self._default if "=" in text else self._link))
        except InputError as error:
            self._refuse(error)
        else:
            self._entry.value = ""

    def _use(self, link: Link) -> None:
        """Move to another link, with the rest of the page. Raises InputError if it will not do."""
        self._show_link(link)
        for each in (self, *self._neighbours()):
            each._new_query = link.query
            if each is not self:
                each._read(link.query)
        self._arrange()

    def _show_link(self, link: Link) -> None:
        self._body = self._open(link)
        self._link, self._problem, self._is_changing = link, "", False
        self._arrange()

    def _refuse(self, error: InputError) -> None:
        self._problem = f"This link cannot be used. {error}"
        self._arrange()

    def _controls(self) -> tuple[ipywidgets.Widget, ...]:
        return (self._entry_row,)

    def _arrange(self) -> None:
        footer = render(
            "classroom/footer.html",
            deal="" if self._problem else self._deal_in_words(),
            seal=self._seal() if not self._problem and self._is_on_link() else (),
            new_query=self._page_query() if self._page else "",
            more="" if self._problem else self._under_footer(),
            problem=self._problem,
            warning=self._warning(),
            is_changing=self._is_changing,
        )
        self._footer.show(footer, self._on_footer, announce=self._problem)
        controls = self._controls() if self._is_changing or self._problem else ()
        self._lay_out(*(() if self._problem else self._body), self._footer, *controls)

    def _page_query(self) -> str:
        """The query that the page's address should now have, or nothing to leave it as it is."""
        activity, link = ACTIVITIES[self._activity], self._link
        # Older links name a number of players that nobody chose. Next must not hand it on.
        if link.players and link.players == activity.players and not activity.follows_players:
            return replace(link, players=None).query
        return self._new_query

    def _deal_in_words(self) -> str:
        return self._link.in_words(ACTIVITIES[self._activity])

    def _seal(self) -> tuple[Colour, ...]:
        return self._link.seal(ACTIVITIES[self._activity])

    def _on_footer(self, act: str) -> None:
        if act == "rejoin":
            self._show_link(self._link)
        else:
            self._is_changing = not self._is_changing
            self._arrange()
