"""The base of the widgets that follow a class link."""

import os

import ipywidgets
from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.draw.summary import edition_name
from cardkit.draw.templating import render
from cardkit.files.links import Link, read_link
from cardkit.widgets._panel import Panel
from cardkit.widgets._rules_form import field, fields
from cardkit.widgets._surface import Surface


def plain_link(game: object) -> Link:
    """The link to go by when none is given: for a rule set, or a game's classic rules."""
    return Link(game if isinstance(game, RuleSet) else describe(game).rules())


class LinkedPanel(Panel):
    """A subclass writes ``_begin``, which sets it up afresh for a link, and ``_about`` and
    ``_picture``, which stand for ``_summary`` and ``_still`` while the link is sound.

    A link that cannot be used shows why in place of the activity: a pupil must never work on
    another deal than the class's without knowing it.
    """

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
        self._follow(os.environ.get("QUERY_STRING", "") if link is None else link)

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        """Start again, and give the widgets to show. Raises InputError if the link will not do."""
        raise NotImplementedError

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        return self._begin(link)

    def _warning(self) -> str:
        return ""

    def _about(self) -> str:
        raise NotImplementedError

    def _picture(self) -> Markup:
        return super()._still()

    def _summary(self) -> str:
        return self._problem or self._about()

    def _still(self) -> Markup:
        return super()._still() if self._problem else self._picture()

    def _follow(self, text: str) -> None:
        try:
            # A bare deal code keeps the rest of the link that is in use.
            is_code = isinstance(text, str) and text.strip().isdigit()
            self._use(read_link(text, self._link if is_code else self._default))
        except InputError as error:
            self._problem = f"This link cannot be used. {error}"
            self._arrange()

    def _use(self, link: Link) -> None:
        self._body = self._open(link)
        self._link, self._problem, self._is_changing = link, "", False
        self._arrange()

    def _controls(self) -> tuple[ipywidgets.Widget, ...]:
        return (self._entry_row,)

    def _arrange(self) -> None:
        footer = render(
            "classroom/footer.html",
            deal="" if self._problem else self._deal_in_words(),
            problem=self._problem,
            warning=self._warning(),
            is_changing=self._is_changing,
        )
        self._footer.show(footer, self._on_footer, announce=self._problem)
        controls = self._controls() if self._is_changing or self._problem else ()
        self._lay_out(*(() if self._problem else self._body), self._footer, *controls)

    def _deal_in_words(self) -> str:
        return f"Deal code {self._link.code} · {edition_name(self._link.rules)}"

    def _on_footer(self, _act: str) -> None:
        self._is_changing = not self._is_changing
        self._arrange()
