"""The table, with the deal that a class link names."""

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.play.table.widget import Table


class ClassTable(LinkedPanel):
    """Every pupil who follows the same link sits in the first seat with the same cards.

    >>> from cardkit import rage
    >>> ClassTable(rage, link="game=own_trumps&deal=7&players=2")
    Own Trumps for a class: deal code 7, Rules()
    """

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._table: Table | None = None
        super().__init__(game, link=link)

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        if self._table:
            self._table.close()
        self._table = Table(link.new_game())
        return (self._table,)

    def _about(self) -> str:
        link = self._link
        return f"{link.game.title} for a class: deal code {link.code}, {link.rules!r}"

    def _picture(self) -> Markup:
        return self._table._still() if self._table else super()._picture()
