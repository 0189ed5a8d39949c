"""Mix-ins that let a game, a view and a rule set draw themselves in a notebook.

The engines import this module, so whatever needs Jinja is imported only when it is wanted.
"""

from typing import cast

from cardkit.core.descriptor import describe, open_scene
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, preset_name
from cardkit.core.scene import Scene
from cardkit.draw.prose import scene_text


class _PicturedScene:
    __slots__ = ()

    def _pictured(self) -> Scene:
        raise NotImplementedError

    def __str__(self) -> str:
        return scene_text(self._pictured())

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import scene_still

        return str(scene_still(self._pictured()))


class PicturedGame(_PicturedScene):
    """A game is seen from above, with every hand face up."""

    __slots__ = ()

    def _pictured(self) -> Scene:
        return open_scene(cast(Game, self))


class PicturedView(_PicturedScene):
    """A view is seen from its seat."""

    __slots__ = ()

    def _pictured(self) -> Scene:
        return describe(self).scene(self, ())


class PicturedRules:
    """A rule set is a table of its options."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from cardkit.draw.stills import RulesTable

        rules = cast(RuleSet, self)
        title = f"{describe(rules).title}: {preset_name(rules) or 'house'} rules"
        return str(RulesTable(title, rules).html)
