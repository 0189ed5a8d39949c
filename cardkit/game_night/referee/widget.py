"""The referee: settles a dispute at a real table, by tapping."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from cardkit.core.options import RuleSet
from cardkit.draw.controls import Button, OnReturn
from cardkit.draw.pages import Group, Page, Parts, row
from cardkit.draw.scenes import Felt
from cardkit.draw.stills import text_still
from cardkit.game_night.referee.contract import Answers, Hearing, Key, Refereeing, RefereePrompt
from cardkit.game_night.score_pad.evening import Evening
from cardkit.game_night.score_pad.pad import Pad
from cardkit.ui.card_picker import CardPicker
from cardkit.ui.editions import Editions
from cardkit.ui.panel import Layout, Panel

_OTHERS = Key("Other players", "others")


class _Dispute(Page, template="game_night/referee/referee.html"):
    hearing: Hearing
    table: Felt
    settles: str
    pad: Parts
    editions: Page

    @property
    def spoken(self) -> str:
        verdict = self.hearing.verdict
        return f"{verdict.headline if verdict else ''} {self.hearing.asking.prompt}".strip()


class Referee(Panel):
    """Tap what was played with real cards, and read what the rules say about it.

    ``game`` is ``rage`` or ``own_trumps``. Without ``rules`` it follows the box that was chosen
    in "Play tonight". While the score pad has an evening under way, it knows the players' names.

    >>> from cardkit import rage
    >>> Referee(rage, rules="amigo")
    Referee for Rage, under Rules.preset('amigo')
    Who takes the trick?
    """

    def __init__(
        self, game: object, rules: RuleSet | str | None = None, *, layout: Layout = None
    ) -> None:
        self._editions = Editions(game, rules)
        self._judge = self._editions.game.feature(Refereeing)
        self._answers: Answers = ()
        self._cleared: Answers = ()
        self._names = self._players()
        self._picker = CardPicker(lambda card: self._answer(str(card)))
        super().__init__(layout)

    def _summary(self) -> str:
        title = self._editions.game.title
        return f"Referee for {title}, under {self._editions.summary()}\n{self._judge.settles}"

    def _still(self) -> Markup:
        game = self._editions.game
        asking = self._judge.hear(self._editions.given or game.rules(), ()).asking
        title = f"{game.title} referee: {self._judge.settles}"
        return text_still(title, [asking.prompt], buttons=[key.label for key in asking.keys])

    def _page(self) -> Page:
        hearing = self._hear(self._answers)
        asking, rules = hearing.asking, self._editions.rules
        keys = [
            Button(key.label, partial(self._answer, key.answer), colour=key.colour, focus=True)
            for key in asking.keys
        ]
        can_undo = bool(self._answers or self._cleared)
        pad = [
            OnReturn(self._catch_up),
            self._picker.page(asking.cards, rules, asking.spent) if asking.cards else None,
            Group(keys, "ck-keys") if keys else None,
            row(
                Button("Undo", self._undo, enabled=can_undo, repeat=True, focus=True),
                Button("Start again", self._clear, "quiet", enabled=bool(self._answers)),
            ),
        ]
        editions = self._editions.page(self._switch)
        return _Dispute(hearing, Felt(hearing.scene), self._judge.settles, pad, editions)

    def _undo(self) -> None:
        self._answers = self._answers[:-1] if self._answers else self._cleared
        self._cleared = ()

    def _clear(self) -> None:
        self._answers, self._cleared, self._picker.colour = (), self._answers, None
        self._catch_up()

    def _players(self) -> tuple[str, ...]:
        evening = Pad(self._editions.game).evening
        return _at_the_table(evening) if evening and evening.next_blank() else ()

    def _catch_up(self) -> None:
        """Between disputes, take up the pad's players. The last dispute was about the old ones."""
        if not self._answers and (names := self._players()) != self._names:
            self._names, self._cleared = names, ()

    def _answer(self, answer: str) -> None:
        if not self._answers:
            self._cleared = ()
            self._editions.refresh()
            self.add_class("ck-alone")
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
        """With names, the first question is which of those players began."""
        rules, names = self._editions.rules, self._names
        if not names:
            return self._judge.hear(rules, answers)
        if not answers:
            keys = (*(Key(name, str(seat)) for seat, name in enumerate(names)), _OTHERS)
            asking = RefereePrompt(self._judge.who_began, keys)
            return replace(self._judge.hear(rules, ()), asking=asking)
        if answers[0] == _OTHERS.answer:
            return self._judge.hear(rules, answers[1:])
        first = int(answers[0])
        return self._judge.hear(rules, answers[1:], names[first:] + names[:first])


class PadReferee(Referee):
    """The referee that the score pad opens, for its evening's rules and players."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        super().__init__(evening.rules)

    def _players(self) -> tuple[str, ...]:
        return _at_the_table(self._evening)


def _at_the_table(evening: Evening) -> tuple[str, ...]:
    blank = evening.next_blank()
    seats = evening.seats(blank.round if blank else len(evening.cards))
    return tuple(evening.names[seat] for seat in seats) if len(seats) > 1 else evening.names
