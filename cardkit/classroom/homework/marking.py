"""Marking codes with the engine, and working out which homework a stray code is for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations

from cardkit.classroom.activities import lessons as plans
from cardkit.classroom.homework.answer_sheet import AnswerSheet
from cardkit.classroom.homework.assignment import Assignment, diagnosed, lessons_of
from cardkit.classroom.homework.class_record import ClassRecord, Mark
from cardkit.classroom.homework.codes import Submission, read_code
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.options import presets
from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.check_up.probes import Probe, cures, deal_probes
from cardkit.learn.puzzles.question import Answer

# A check-up that was left unfinished shows a belief only if it is this likely.
_LIKELY = 0.9
_SHORTLIST = 10
_MOST_SCATTERED_LESSONS = 3


@dataclass(frozen=True)
class Given:
    """An answer, and the position that it was given on, if the question has cards."""

    answer: Answer
    position: Game | None
    exercise: Exercise | None = None


class Marker:
    """Judges each code of one homework once. A code then has one of ``sheets`` or ``refusals``."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.sheets: dict[str, AnswerSheet] = {}
        self.refusals: dict[str, str] = {}
        self._homeworks: dict[object, Assignment | None] = {}

    def waiting(self, record: ClassRecord) -> list[str]:
        codes = dict.fromkeys(line.code for line in record.lines if line.code)
        return [code for code in codes if code not in self.sheets and code not in self.refusals]

    def judge(self, code: str) -> None:
        try:
            self.sheets[code] = AnswerSheet.from_submission(self.assignment, read_code(code))
        except InputError as error:
            self.refusals[code] = str(error)

    def has_unmarked(self, record: ClassRecord) -> bool:
        return any(line.mark is None and line.code in self.sheets for line in record.lines)

    def marked(self, record: ClassRecord, *, again: bool = False) -> ClassRecord:
        """With a mark for each judged code. One that was given before stands, unless ``again``."""
        columns = dict(record.columns)
        lines = tuple(
            line._replace(mark=self._mark(self.sheets[line.code], columns))
            if line.code in self.sheets and (again or line.mark is None)
            else line
            for line in record.lines
        )
        return replace(record, columns=tuple(columns.items()), lines=lines)

    @cached_property
    def rule_titles(self) -> dict[str, str]:
        link = self.assignment.link
        return {rule.id: rule.title for rule in link.game.rulebook(link.rules)}

    def attempts(self, sheet: AnswerSheet) -> dict[str, list[Given]]:
        """By column: an exercise's id, or that of a rule that the check-up asked about."""
        asked = zip(self.assignment.columns, sheet.exercises, sheet.answers, strict=True)
        attempts = {
            key: [Given(answer, each.position if each.cards else None, each)]
            for key, each, answer in asked
            if answer
        }
        for probe, answer in sheet.check_up:
            for rule_id in probe.rules_behind(answer.steps[0]):
                attempts.setdefault(rule_id, []).append(Given(answer, probe.game))
        return attempts

    def position_for(self, belief: AnyBelief) -> Game:
        """Few cards, on which this belief gives a wrong answer."""
        asked = (probe for sheet in self.sheets.values() for probe, _ in sheet.check_up)
        best = cures((*self._stock, *asked), belief)[:_SHORTLIST]
        return min((probe.game for probe in best), key=_distractions)

    def homework_of(self, code: str) -> Assignment | None:
        """The homework that a code was made for, if that can be worked out."""
        with suppress(InputError):
            given = read_code(code)
            if self.assignment.as_set_for(given).tag == given.homework:
                return self.assignment
            known_by = given.homework, given.setting, len(given.answers)
            if known_by not in self._homeworks:
                self._homeworks[known_by] = _search(given, self.assignment.link)
            return self._homeworks[known_by]
        return None

    @cached_property
    def _stock(self) -> tuple[Probe, ...]:
        link = self.assignment.link
        return deal_probes(link.rules, link.code)

    def _mark(self, sheet: AnswerSheet, columns: dict[str, str]) -> Mark:
        """It adds to ``columns`` those that are new."""
        attempts, beliefs, is_finished = self.attempts(sheet), list[str](), all(sheet.answers)
        columns |= self.assignment.columns
        columns |= {key: self.rule_titles[key] for key in attempts if key not in columns}
        if self.assignment.link.check_up:
            found = diagnosed(self._stock, sheet.probed)
            is_over = found.next_probe is None
            beliefs = [b.name for b in found.named if is_over or found.held[b] >= _LIKELY]
            is_finished = is_finished and is_over
        cells = [[each.answer.right for each in attempts.get(key, [])] for key in columns]
        rights = "".join(f"{sum(cell):x}" for cell in cells)
        givens = "".join(f"{len(cell):x}" for cell in cells)
        return Mark(sheet.right, len(sheet.given), is_finished, rights, givens, tuple(beliefs))


def _search(given: Submission, page: Link) -> Assignment | None:
    for game in dict.fromkeys([page.game, *shipped_games()]):
        with suppress(InputError):
            for link in _links_for(given, game, page.code):
                if Assignment(link).tag == given.homework:
                    with suppress(InputError):
                        return AnswerSheet.from_submission(Assignment.of(link), given).assignment
    return None


def _links_for(given: Submission, game: Descriptor, deal: int) -> Iterator[Link]:
    """A code of version 1 does not say what was set, so the usual homeworks are tried."""
    classic = game.rules()
    if told := given.setting:
        rules = read_link(told.rules and f"rules={told.rules}", Link(classic)).rules
        link = Link(rules, told.deal, lessons=told.lessons, check_up=told.check_up)
        yield replace(link, exit_question=told.exit_question)
        return
    yield from (Link(classic, deal, exit_question=number) for number in plans())
    sizes = {n: sum(bool(s.code) for s in each.steps) for n, each in lessons_of(game).items()}
    few = (combinations(sizes, count) for count in range(_MOST_SCATTERED_LESSONS + 1))
    runs = (tuple(sizes)[first:last] for first, last in combinations(range(len(sizes) + 1), 2))
    for numbers in chain(*few, runs):
        if sum(sizes[number] for number in numbers) == len(given.answers):
            yield Link(classic, lessons=numbers)
            for name in presets(classic):
                yield Link(classic.preset(name), deal, lessons=numbers, check_up=True)


def _distractions(game: Game) -> tuple[int, int]:
    """The cards without a colour, and then all the cards."""
    start = game.restart()
    cards = [card for seat in range(len(start.names)) for card in start.view(seat).hand]
    return sum(card.colour is None for card in cards), len(cards)
