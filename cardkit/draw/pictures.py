"""Mix-ins that let a game, a view and a rule set draw themselves in a notebook."""


class PicturedGame:
    __slots__ = ()


class PicturedView:
    __slots__ = ()


class PicturedRules:
    __slots__ = ()
