"""The referee: settles a dispute at a real table, by tapping."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from cardkit.core.options import RuleSet
from cardkit.draw.old_scenes import draw_scene
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.game_night.referee.contract import Answers, Hearing, Key, Refereeing, RefereePrompt
from cardkit.ui.editions import Editions
from cardkit.ui.old_card_picker import CardPicker
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface


class Referee(Panel):
    """Tap what was played with real cards, and read what the rules say about it.

    ``game`` is ``rage`` or ``own_trumps``. Without ``rules`` it follows the box that was chosen
    in "Play tonight".

    >>> from cardkit import rage
    >>> Referee(rage, rules="amigo")
    Referee for Rage, under Rules.preset('amigo')
    Who takes the trick?
    """

    def __init__(self, game: object, rules: RuleSet | str | None = None) -> None:
        self._editions = Editions(game, rules)
        self._judge = self._editions.game.feature(Refereeing)
        self._answers: Answers = ()
        self._cleared: Answers = ()
        self._picker = CardPicker()
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

    def _summary(self) -> str:
        title = self._editions.game.title
        return f"Referee for {title}, under {self._editions.summary()}\n{self._judge.settles}"

    def _still(self) -> Markup:
        game = self._editions.game
        asking = self._judge.hear(self._editions.given or game.rules(), ()).asking
        title = f"{game.title} referee: {self._judge.settles}"
        return text_still(title, [asking.prompt], buttons=[key.label for key in asking.keys])

    def _act(self, act: str) -> None:
        kind, _, value = act.partition(":")
        if card := self._picker.press(act):
            self._answer(str(card))
        match kind:
            case "answer":
                self._answer(value)
            case "undo" if self._answers:
                self._answers = self._answers[:-1]
            case "undo":
                self._answers, self._cleared = self._cleared, ()
            case "clear":
                self._answers, self._cleared, self._picker.colour = (), self._answers, None
            case "edition":
                self._switch(value)
        self._show()

    def _answer(self, answer: str) -> None:
        if not self._answers:
            self._cleared = ()
            self._editions.refresh()
        if answer in self._asking(self._answers).answers:
            self._answers += (answer,)

    def _switch(self, edition: str) -> None:
        """Judge the same cards by other rules, as far as those rules ask the same questions."""
        told = self._answers
        asked = [self._asking(told[:place]).prompt for place in range(len(told))]
        self._editions.switch(edition)
        self._answers = self._cleared = ()
        for prompt, answer in zip(asked, told, strict=True):
            asking = self._asking(self._answers)
            if asking.prompt != prompt or answer not in asking.answers:
                break
            self._answers += (answer,)

    def _asking(self, answers: Answers) -> RefereePrompt:
        return self._hear(answers).asking

    def _hear(self, answers: Answers) -> Hearing:
        return self._judge.hear(self._editions.rules, answers)

    def _show(self) -> None:
        hearing = self._hear(self._answers)
        asking, verdict = hearing.asking, hearing.verdict
        html = render(
            "game_night/referee/referee.html",
            table=draw_scene(hearing.scene, live=False).html,
            settles=self._judge.settles,
            asking=asking,
            verdict=verdict,
            picker=self._picker.html(asking.cards, self._editions.rules, asking.spent),
            started=bool(self._answers),
            can_undo=bool(self._answers or self._cleared),
            editions=self._editions.buttons(),
        )
        said = f"{verdict.headline if verdict else ''} {asking.prompt}".strip()
        self._surface.show(html, self._act, announce=said)


class PadReferee(Referee):
    """The score pad's referee, which knows the players, and so asks first which of them began."""

    def __init__(self, rules: RuleSet, names: Sequence[str]) -> None:
        self._names = tuple(names)
        super().__init__(rules)

    def _hear(self, answers: Answers) -> Hearing:
        rules, names = self._editions.rules, self._names
        if answers:
            first = int(answers[0])
            return self._judge.hear(rules, answers[1:], names[first:] + names[:first])
        keys = tuple(Key(name, str(seat)) for seat, name in enumerate(names))
        asking = RefereePrompt(self._judge.who_began, keys)
        return replace(self._judge.hear(rules, ()), asking=asking)
