"""What the course says: no word before its meaning, no hint that misleads, and short replies."""

import re
from collections.abc import Iterator

import pytest

from cardkit import own_trumps, rage
from cardkit.core.descriptor import shipped_games
from cardkit.core.options import presets
from cardkit.draw.prose import scene_text
from cardkit.learn.course.index import lessons
from cardkit.learn.puzzles.move_goals import pose
from cardkit.learn.puzzles.personal import rule_notes, under_rules
from cardkit.learn.puzzles.question import Question, Steps
from cardkit.widgets import Puzzle, Table
from scripts.index_course import NOTEBOOKS, run_lesson
from tests.clicking import click, labels, play_on, text
from tests.learn.test_course import PATHS, answers, cells, course, each_game, puzzles, written

# A term has been given its meaning once the Markdown has had it in bold.
TERMS = {
    "rage": [
        *(r"(?i)\btricks?\b", r"(?i)\blead", r"(?i)\bhands?\b", r"(?i)\bround\b", r"(?i)\bbid"),
        *(r"(?i)\bled colour|\bLed [a-z]+ ?(\||$)", r"(?i)\bfollow", r"(?i)\btrump"),
        *(r"(?i)\bdealer", r"(?i)\baction card|\bnumber card", "Bonus", r"\bMad\b", r"\bChange"),
        *(r"\bOut\b", "Wild", r"(?i)\bstock", r"(?i)\bdeck", r"(?i)\bchalleng", r"(?i)\breneg"),
    ],
    "own_trumps": [
        *(r"(?i)\bstack", r"(?i)\bbeat", r"(?i)\bpass", r"(?i)\bround\b", r"(?i)(?<!own )\btrump"),
        *(r"(?i)\bnew (stack|one)", r"(?i)\bled\b", r"(?i)\bdealer", r"(?i)\bdeck", r"(?i)\bpair"),
    ],
}
CARD = re.compile(r"\b(?:red|orange|yellow|green|blue|purple) \d+", re.IGNORECASE)


def boxes(rules):
    return [rules.preset(name) for name in presets(rules)]


def _in_every_line(question: Question, steps: Steps = ()) -> Iterator[str]:
    scene = question.scene(steps)
    yield from (scene_text(scene), *(choice.label for choice in scene.choices))
    yield from question.reply(steps).story
    if steps and question.judge(*steps):
        return
    yield question.clue(steps)
    # A Wild can be named in 102 ways, and the highest and lowest show all that the others do.
    for step in (s for s in question.options(steps) if not re.search(r"=.(?!0$|16$)", s)):
        reply = question.reply(longer := (*steps, step))
        yield reply.news
        if verdict := reply.verdict:
            yield from (verdict.reason, verdict.rule.title if verdict.rule else "")
        if not reply.undone:
            yield from (frame.caption for frame in question.frames(longer))
            yield from _in_every_line(question, longer)


def can_show(widget: Puzzle | Table) -> Iterator[str]:
    """A puzzle's words in every line of play and for every box; a table's through one hand."""
    yield text(widget)
    if isinstance(widget, Table):
        while not widget.game.is_over:
            play_on(widget)
            yield text(widget)
            if "The rule" in labels(widget):
                click(widget, "The rule")
                yield text(widget)
        return
    situation = widget.question.situation
    yield widget.arguments["hint"] or situation.teaches[0].text
    yield from _in_every_line(widget.question)
    for box in boxes(situation.position.rules):
        yield from rule_notes(situation, box, show_rule=False)


@pytest.mark.slow
@each_game
def test_no_word_is_on_the_screen_before_its_meaning(game):
    unknown, early = set(TERMS[game.name]), {}
    for lesson in (each for each in lessons() if each.game == game.name and not each.further):
        path = NOTEBOOKS / lesson.notebook
        widgets = {step.cell: step.widget for step in run_lesson(path)}
        # The title and the link to the next lesson are names, and may come first.
        opening, _imports, *rest, _onward = written(path)
        for source in (opening.partition("\n")[2], *rest):
            for bold in re.findall(r"\*\*(.+?)\*\*", source):
                unknown = {term for term in unknown if not re.search(term, bold)}
            for said in can_show(widgets[source]) if source in widgets else [source]:
                for term in unknown:
                    if not said.startswith("Progress(") and re.search(term, said, re.MULTILINE):
                        early.setdefault((lesson.title, term), said)
    assert not early, "\n".join(f"{where}: {said}" for where, said in early.items())


@each_game
def test_every_puzzle_has_a_hint_of_its_own_about_cards_that_are_there(game):
    for cell in puzzles(course(game)):
        hint, ask, position = (cell.widget.arguments[key] for key in ("hint", "ask", "position"))
        assert hint, cell.title
        shown = f"{scene_text(cell.widget.question.scene())} {position.events}".lower()
        for card in CARD.findall(f"{ask} {hint}"):
            assert re.search(rf"{card.lower()}\b", shown), (cell.title, card)


@each_game
def test_replies_are_short_and_say_you(game):
    for cell in puzzles(course(game)):
        learner = cell.widget.question.situation.name
        for reason in {answer.reason for answer in answers(cell.widget)}:
            assert learner not in reason, cell.title
            assert len(reason) <= 150, (cell.title, reason)


def _first_right_moves(question: Question) -> set[str]:
    moves = (step for step in question.options() if not question.reply((step,)).undone)
    return {question.label((step,)) for step in moves if question.solution((step,))}


@pytest.mark.slow
def test_where_a_box_changes_the_best_card_the_hint_names_each_choice():
    changed = []
    for cell in puzzles(course(rage.descriptor.RAGE)):
        written_as, arguments = cell.widget.question, cell.widget.arguments
        if written_as.kind != "play":
            continue
        posing = {key: arguments[key] for key in ("goal", "teaches", "seat", "replies")}
        usual = _first_right_moves(written_as)
        for box in boxes(rage.Rules()):
            boxed = under_rules(written_as, box)
            if boxed and (own := _first_right_moves(pose(boxed, **posing))).isdisjoint(usual):
                changed.append(cell.title)
                for move in usual | own:
                    assert move.removeprefix("play ") in arguments["hint"].lower(), cell.title
    assert changed == ["Is the Bonus worth it"]


def test_picking_both_cards_of_the_only_move_is_right_and_old_codes_keep_their_mark():
    cell = next(each for path in PATHS for each in cells(path) if each.title == "Two of one colour")
    heard = []
    puzzle = Puzzle(**cell.widget.arguments, on_answer=heard.append)
    click(puzzle, "orange 8", "orange 12", "Check")
    assert "Yes! Orange 8 can start a new stack, with orange 12 on top." in text(puzzle)
    assert [answer.label for answer in heard] == ["Orange 8"]
    assert not next(a for a in puzzle.answers() if a.label == "Orange 8 and orange 12").right
    click(puzzle, "Play it again", "orange 8", "orange 12", "green 9", "Check")
    assert "Not quite." in text(puzzle)


@pytest.mark.parametrize("box", boxes(rage.Rules()), ids=presets(rage.Rules))
def test_the_first_evening_says_what_a_lost_challenge_costs(box):
    learned = written(NOTEBOOKS / "rage/10_whole_game.ipynb")[-2]
    assert re.search(rf"Challenge!.*\b{-box.challenge_points} points", learned)


def test_a_lesson_opens_on_cards_that_both_games_have():
    picture = NOTEBOOKS.parent / "cardkit/site/static/cards.svg"
    numbers = {int(n) for n in re.findall(r">(\d+)</text>", picture.read_text(encoding="utf-8"))}
    for game in shipped_games():
        assert set() < numbers <= {card.number for card in game.deck(game.rules())}


def test_an_event_is_told_to_its_player_as_you_and_leaves_other_names_as_they_are():
    game = own_trumps.position(["B14 O6", "B9 O7"], trumps="RG", names=["red", "ben"])
    taken = game.play("B14", "pass").events[-1]
    assert taken.told_to("red") == "You take the stack of 1 card, because ben passed."
    assert taken.told_to("ben") == "red takes the stack of 1 card, because you passed."
    assert str(taken) == "red takes the stack of 1 card, because ben passed."
