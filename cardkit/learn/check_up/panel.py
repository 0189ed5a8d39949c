"""What the check-up and Practice share: a game's rules, a seed, and a promise with a Start."""

from typing import ClassVar

from markupsafe import Markup

from cardkit.core.chance import read_seed
from cardkit.core.options import RuleSet
from cardkit.draw.stills import text_still
from cardkit.learn.check_up.contract import Beliefs
from cardkit.learn.check_up.series import Series
from cardkit.ui.editions import Editions
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface


class QuestionPanel(Panel):
    """A subclass gives its ``_title`` and its ``_promise``, and writes ``_show``."""

    _title: ClassVar[str]
    _promise: ClassVar[str]

    def __init__(
        self, game: object, rules: RuleSet | str | None = None, *, seed: int | None = None
    ) -> None:
        self._editions = Editions(game, rules)
        self._editions.game.feature(Beliefs)
        self._seed = None if seed is None else read_seed(seed)
        self._series: Series | None = None
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

    def _show(self) -> None:
        raise NotImplementedError

    def _summary(self) -> str:
        game = self._editions.game.title
        return f"{self._title} for {game}, under {self._editions.summary()}\n{self._promise}"

    def _still(self) -> Markup:
        heading = f"{self._editions.game.title} {self._title.lower()}"
        return text_still(heading, [self._promise], buttons=["Start"])
