"""The bases of the classroom's widgets: following a class link, and keeping a pupil's work."""

import os

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.draw.templating import render
from cardkit.files.store import Record, Store
from cardkit.ui.panel import Panel
from cardkit.ui.rules_form import field, fields
from cardkit.ui.surface import Surface

_MOST_LINKS = 10


def plain_link(game: object) -> Link:
    """The link to go by when none is given: for a rule set, or a game's classic rules."""
    return Link(game if isinstance(game, RuleSet) else describe(game).rules())


class LinkedPanel(Panel):
    """A widget that follows a class link.

    A subclass writes ``_begin``, which sets it up afresh for a link, and ``_about`` and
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


class KeptPanel(LinkedPanel):
    """Keeps the work on each of the latest links, under ``_kept_as``.

    A subclass writes ``_record`` and ``_resume``, and calls ``_keep`` after each change. Devices
    are shared, so work that comes back says so, with a button to start again.
    """

    _kept_as: str

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._store = Store(f"classwork/{self._kept_as}")
        self._is_opening = False
        self._welcome: Surface | None = None
        super().__init__(game, link=link)

    def _record(self) -> Record:
        """The work so far, as JSON."""
        raise NotImplementedError

    def _resume(self, work: Record) -> None:
        """Go on from a record, just after ``_begin``. It may raise if the record is damaged."""
        raise NotImplementedError

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        # Filling in a control calls its observer, which must not overwrite what is being read.
        self._is_opening = True
        try:
            body = self._begin(link)
            self._blank = self._record()
            if (work := self._store.read().get(link.query, self._blank)) == self._blank:
                return body
            try:
                self._resume(work)
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                return self._begin(link)
        finally:
            self._is_opening = False
        self._welcome = self._welcome or Surface()
        self._welcome.show(render("classroom/resumed.html"), self._start_again)
        return self._welcome, *body

    def _keep(self) -> None:
        if not self._is_opening:
            self._write(self._record())

    def _start_again(self, _act: str) -> None:
        self._write(self._blank)
        self._use(self._link)

    def _write(self, work: Record) -> None:
        def with_work(kept: Record) -> Record:
            others = [item for item in kept.items() if item[0] != self._link.query]
            return dict([*others, (self._link.query, work)][-_MOST_LINKS:])

        said = self._warning()
        self._store.update(with_work)
        if self._warning() != said:
            self._arrange()

    def _warning(self) -> str:
        return self._store.problem
