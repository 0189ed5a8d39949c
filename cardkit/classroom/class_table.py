"""The table, with the deal that a class link names."""

from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.linked import LinkedPanel
from cardkit.classroom.links import Link
from cardkit.core.game import Game
from cardkit.play.table.widget import Table
from cardkit.ui.panel import Layout, Shown

_PLAY = ACTIVITIES["play"]


class ClassTable(LinkedPanel):
    """Every pupil who follows the same link sits in the first seat with the same cards.

    >>> from cardkit import rage
    >>> ClassTable(rage, link="game=own_trumps&deal=7&players=2")
    Own Trumps for a class: deal code 7, Rules()
    """

    def __init__(self, game: object, *, link: str | None = None, layout: Layout = None) -> None:
        self._table: Table | None = None
        super().__init__(game, link=link, layout=layout)

    def _begin(self, link: Link) -> None:
        game = link.new_game()
        if self._table:
            self._table.close()
        self._table, self._dealt = Table(game), _link_to(game)
        self._table.observe(lambda change: self._follow_table(change.new), "game")

    def _follow_table(self, game: Game | None) -> None:
        if (dealt := _link_to(game)) != self._dealt:
            self._dealt = dealt
            self._window.draw()

    def _body(self) -> Shown:
        return self._table

    def _is_on_link(self) -> bool:
        return self._dealt == self._link.as_read_by(_PLAY)

    def _deal_in_words(self) -> str:
        return self._dealt.in_words(_PLAY) if self._dealt else "Cards of your own"

    def _about(self) -> str:
        link = self._link
        return f"{link.game.title} for a class: deal code {link.code}, {link.rules!r}"

    def _picture(self) -> Markup:
        return self._table._still() if self._table else super()._picture()


def _link_to(game: Game | None) -> Link | None:
    """The link that would deal this game, if any would."""
    if game is None or game.seed is None:
        return None
    link = Link(game.rules, game.seed, len(game.names))
    if chosen := link.game.seat_colours:
        usual = getattr(link.new_game(), chosen.keyword)
        return link if getattr(game, chosen.keyword) == usual else None
    return link
