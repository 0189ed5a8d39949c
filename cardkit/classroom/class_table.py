"""The table, with the deal that a class link names."""

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.play.table.widget import Table

_PLAY = ACTIVITIES["play"]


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
        self._table._on_begin.append(self._after_a_deal)
        self._dealt = self._on_show()
        return (self._table,)

    def _on_show(self) -> Link | None:
        """The link that would deal the table's game, if any would."""
        game = self._table.game if self._table else None
        if game is None or game.seed is None:
            return None
        link = Link(game.rules, game.seed, len(game.names))
        if chosen := link.game.seat_colours:
            usual = getattr(link.new_game(), chosen.keyword)
            return link if getattr(game, chosen.keyword) == usual else None
        return link

    def _after_a_deal(self) -> None:
        if (dealt := self._on_show()) != self._dealt:
            self._dealt = dealt
            self._arrange()

    def _is_on_link(self) -> bool:
        return self._dealt == self._link.as_read_by(_PLAY)

    def _deal_in_words(self) -> str:
        return self._dealt.in_words(_PLAY) if self._dealt else "Cards of your own"

    def _about(self) -> str:
        link = self._link
        return f"{link.game.title} for a class: deal code {link.code}, {link.rules!r}"

    def _picture(self) -> Markup:
        return self._table._still() if self._table else super()._picture()
