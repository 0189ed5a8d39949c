"""A hint as a page. It is apart from ``hints`` so that importing the bots does not load Jinja."""

from cardkit.bots.hints import Hint, coach_for, faces, is_rivalry
from cardkit.core.game import Move, View
from cardkit.core.scene import Face
from cardkit.draw.pages import Page


class HintPage(Page, template="bots/hint.html"):
    hint: Hint
    view: View
    deals: int
    aside: str
    close_call: str

    @property
    def advice(self) -> str:
        return coach_for(self.view).advise(self.view, self.hint.move)

    @property
    def is_rivalry(self) -> bool:
        return is_rivalry(self.view)

    def faces(self, move: Move) -> list[Face]:
        return faces(self.view, move)
