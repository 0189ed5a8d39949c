import csv
import json
import re
import shutil
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, own_trumps, rage
from cardkit.classroom.homework.answer_sheet import AnswerSheet, Work
from cardkit.classroom.homework.assignment import Assignment, lessons_of
from cardkit.classroom.homework.codes import find_codes
from cardkit.classroom.homework.exercise import coded, judged
from cardkit.classroom.homework.marking import Marker
from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import shipped_games
from cardkit.core.scene import Click
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.kept import everything
from cardkit.files.spreadsheets import grids
from cardkit.learn import make_your_bid, play_legally, take_it, what_chance
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import beliefs_of, deal_probes
from cardkit.learn.puzzles.attempt import Attempt
from cardkit.widgets import Puzzle
from cardkit.widgets.classroom import HandIn, Marks, Projector, ShareLink
from tests.classroom.pupils import (
    SAMPLES,
    answer,
    answer_check_up,
    do_homework,
    install,
    sit_down,
    step_of,
    steps_for,
)
from tests.clicking import click, come_back, control, downloaded, html, labels, settle, text, upload

FUNDEX = rage.Rules.preset("fundex")


def puzzles(chance=Fraction(2, 3)):
    game = rage.position(["B9 G2 Y1 Y5", "B4 B12 B13 R15"], trump="R3", bids=[1, 2]).play("B9")
    return [
        Puzzle(game, "Play a card.", play_legally),
        Puzzle(game, "Take it.", take_it),
        Puzzle(game, "What is the chance?", what_chance(lambda _: chance)),
    ]


def marked(homework, *codes):
    marks = Marks(homework)
    control(marks, "The pupils' codes").value = "\n".join(codes)
    click(marks, "Mark them")
    settle(marks)
    return marks


def table(marks):
    """The rows of the exported sheet, without the wrong beliefs."""
    _, *rows = csv.reader(downloaded(marks, "Save as CSV")[1].decode().splitlines())
    return [[name, *(int(c) if c.isdigit() else c for c in cells)] for name, *cells, _ in rows]


def test_a_teachers_own_puzzles_are_marked_pupil_by_question():
    homework = HandIn(puzzles())
    wrong = {"Ada": [], "Ben": [2], "7": [2, 3]}
    marks = marked(homework, *(do_homework(homework, *each) for each in wrong.items()))
    assert table(marks) == [
        ["7", 1, 3, "yes", 1, 0, 0],
        ["Ada", 3, 3, "yes", 1, 1, 1],
        ["Ben", 2, 3, "yes", 1, 0, 1],
    ]
    assert "Missed most 2 of 3 2. Take it. 2 answered: play" in text(marks)
    click(marks, "On the projector: 2. Take it.")
    assert "Ada leads blue 9" in text(marks)
    assert "pupils" not in text(marks)
    assert "Back to the marks Take it. Back Next" in text(marks)
    click(marks, "Ask before each result", "Next")
    assert "Ben takes the trick with blue 1" in text(marks)
    click(marks, "Back to the marks")
    reloaded = Marks(puzzles())
    settle(reloaded)
    assert table(reloaded) == table(marks)
    click(reloaded, "Remove all the codes")
    reloaded = Marks(puzzles())
    assert "Ben" not in text(reloaded)
    click(reloaded, "Bring it back")
    settle(reloaded)
    assert table(reloaded) == table(marks)
    assert "Bring it back" not in labels(reloaded)


def test_the_engine_marks_afresh_so_a_mended_key_changes_the_mark():
    code = do_homework(HandIn(puzzles(Fraction(1, 2))), "Ada")
    assert table(marked(puzzles(), code)) == [["Ada", 2, 3, "yes", 1, 1, 0]]


def test_no_reload_rerun_second_tab_or_practice_gives_a_fresh_try():
    first, other_tab = HandIn(puzzles()), HandIn(puzzles())
    sit_down(first, "Zoë")
    sit_down(other_tab, " ZOË")
    answer(first, right=False)
    code = first.code
    click(first, "Try it again, for practice")
    answer(first)
    answer(other_tab)
    assert "that answer counts" in text(other_tab)
    assert first.code == code
    again = HandIn(puzzles())
    sit_down(again, "Zoë")
    assert "Question 2 of 3" in text(again)
    sit_down(again, "Ben")
    assert "Question 1 of 3" in text(again)
    assert table(marked(again, do_homework(again, "Zoë"))) == [["Zoë", 2, 3, "yes", 0, 1, 1]]


def test_a_tab_that_comes_back_into_sight_passes_over_what_was_answered_meanwhile():
    first, other_tab = HandIn(puzzles()), HandIn(puzzles())
    sit_down(first, "Zoë")
    sit_down(other_tab, "Zoë")
    answer(first, right=False)
    reply = text(first)
    for tab in (first, other_tab):
        come_back(tab)
    assert text(first) == reply
    assert "Question 2 of 3" in text(other_tab)


def two_tricks():
    game = rage.position(["B9 G2", "B4 G7"], trump="R3", bids=[1, 1])
    return [Puzzle(game, "Make your bid.", make_your_bid)]


def test_a_reload_or_a_second_tab_takes_back_no_card_of_a_half_answered_question():
    first, other_tab = HandIn(two_tricks()), HandIn(two_tricks())
    sit_down(first, "Zoë")
    sit_down(other_tab, "Zoë")
    click(first, "blue 9")
    sit_down(reloaded := HandIn(two_tricks()), "Zoë")
    come_back(other_tab)
    settle(first)
    assert text(reloaded) == text(other_tab) == text(first)
    assert "blue 9" not in labels(reloaded)
    click(reloaded, "green 2")
    assert table(marked(two_tricks(), reloaded.code)) == [["Zoë", 1, 1, "yes", 1]]
    sit_down(reloaded, "Ben")
    assert "blue 9" in labels(reloaded)


@pytest.mark.slow
@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_every_step_of_every_lesson_goes_on_from_where_it_was_left(game):
    link = Link(game.rules(), lessons=tuple(lessons_of(game)))
    for each in Assignment.of(link).exercises("Ada"):
        *begun, _ = whole = each.question.solution()
        kept, answers = [()], []
        left = Attempt(each.question, answers.append, kept.append, one_try=True)
        for step in begun:
            left.felt.on_click(Click(step))
            while left.timer:
                left.timer.handler()
        resumed = Attempt(each.question, answers.append, kept.append, one_try=True)
        resumed.go_on_from(kept[-1])
        assert (resumed.scene, resumed.reply) == (left.scene, left.reply)
        resumed.felt.on_click(Click(whole[-1]))
        assert [given.steps for given in answers] == [whole]


@pytest.mark.parametrize(
    ("begun", "is_played"), [(["B9"], True), (["R1"], False), (["B9", "G2"], False), ([], False)]
)
def test_kept_steps_are_taken_up_only_if_they_begin_an_answer(begun, is_played, cardkit_home):
    whole = json.loads((SAMPLES / "homework_begun_v1.json").read_bytes())
    (homework,) = whole["data"].values()
    work = homework["pupils"]["zoë"]
    work["begun"] = dict.fromkeys(work["begun"], begun)
    cardkit_home.mkdir(exist_ok=True)
    (cardkit_home / "homework.json").write_text(json.dumps(whole), encoding="utf-8")
    sit_down(homework := HandIn(two_tricks()), "Zoë")
    on_show = labels(homework)
    assert "green 2" in on_show
    assert ("blue 9" not in on_show) == is_played


def test_a_check_up_goes_on_after_a_reload_and_has_no_way_back():
    homework = HandIn(own_trumps, link="deal=5&check_up=yes")
    sit_down(homework, "Ada")
    answer_check_up(homework)
    again = HandIn(own_trumps, link="deal=5&players=3&mc_cid=1")
    sit_down(again, "Ada")
    assert "Check-up: 2 of" in text(again)
    assert again.attempt.probe.game == homework.attempt.probe.game
    assert "Back" not in labels(again)
    for tab in (homework, again):
        answer_check_up(tab)
    assert "Check-up: 3 of" in text(again), "The second tab's answer came too late to count."


def check_up_code(assignment, name, belief):
    """As ``do_homework``, without drawing each question."""
    now = Diagnosis.start(deal_probes(assignment.link.rules, assignment.seed(name)))
    while probe := now.next_probe:
        now = now.answered(step_of(probe, belief))
    work = Work(check_up=tuple((each.probe.number, each.step) for each in now.given))
    return AnswerSheet.from_record(assignment, name, work).submission.code


@pytest.mark.slow
def test_ten_of_thirty_pupils_share_a_belief_and_the_teachers_page_puts_it_first():
    marks = Marks(rage, link="deal=4711&check_up=yes")
    others = ["must-trump"] * 4 + ["miss-is-free"] * 3 + ["two-wilds"] + [None] * 12
    beliefs = others + ["highest-number"] * 10
    assignment = Assignment.of(Link(rage.Rules(), 4711, check_up=True))
    codes = [check_up_code(assignment, f"P{n}", each) for n, each in enumerate(beliefs, 1)]
    assert max(map(len, codes)) < 140
    marks.add("\n".join(codes))
    claim = "“The highest number wins, whatever its colour.”"
    shown = text(marks).partition("Missed most")[0]
    assert f"Misunderstandings 10 of 30 {claim}" in shown
    assert " , ".join(f"P{n}" for n in range(21, 31)) in shown
    assert re.findall(r"(\d+) of 30", shown) == ["10", "4", "3", "1"]
    assert len({assignment.seed(f"P{n}") for n in range(1, 31)}) == 30
    marker = Marker(assignment)
    for code in codes:
        marker.judge(code)
    belief = next(each for each in beliefs_of(rage.Rules()) if each.name == "highest-number")
    position = marker.position_for(belief)
    assert position.tricks_taken[belief.answer(position)] == 0
    click(marks, f"On the projector: {claim}")
    assert text(Projector(position, at=len(position.moves) - 1)) in text(marks)
    assert "Deal code" not in text(marks)


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_every_step_of_every_lesson_can_be_set_and_marked_right_or_wrong(game):
    assignment = Assignment.of(Link(game.rules(), lessons=tuple(lessons_of(game))))
    exercises = assignment.exercises("Ada")
    assert len(exercises) > 15
    for each in exercises:
        for given_answer in (
            each.question.judge(*each.question.solution()),
            next(each.question.answers()),
        ):
            assert judged(each.question, coded(each.question, given_answer.steps)) == given_answer


def test_the_share_page_sets_lessons_and_its_two_links_agree():
    share = ShareLink(rage, "homework", site="school.example")
    first = next(label for label in labels(share) if label.startswith("1. "))
    click(share, "A check-up")
    assert "Choose at least one" in text(share)
    click(share, first)
    homework, marks = HandIn(rage, link=share.address), Marks(rage, link=share.address)
    marks.add(do_homework(homework, "Ada", wrong=[1]))
    assert table(marks)[0][3:6] == ["yes", 0, 1]
    assert (
        len({re.search("The class's sign: [a-z, ]+", html(w))[0] for w in (homework, marks, share)})
        == 1
    )


@pytest.mark.parametrize("lesson", [1, 2, 3])
def test_an_exit_question_differs_by_pupil_and_is_marked_from_the_lessons_link(lesson):
    homework = HandIn(rage, exit_question=lesson, link="deal=7&players=3&rules=fundex")
    marks = Marks(rage, link=f"deal=7&rules=fundex&exit_question={lesson}")
    marks.add(do_homework(homework, "Ada") + do_homework(homework, "Ben", wrong=[1, 3]))
    assert table(marks) == [["Ada", 3, 3, "yes", 1, 1, 1], ["Ben", 1, 3, "yes", 0, 1, 0]]
    assignment = Assignment.of(Link(FUNDEX, 7, exit_question=lesson))
    sets = [assignment.exercises(str(pupil)) for pupil in range(30)]
    assert len({each[0].key for each in sets}) >= 28
    assert all(steps_for(each.question, right=False) for row in sets for each in row)
    for column in zip(*([each.question for each in row] for row in sets), strict=True):
        if column[0].kind == "choose":
            places = Counter(each.options().index(each.solution()[0]) for each in column)
            assert len(places) >= 3
            assert max(places.values()) < 20


def test_a_trick_that_the_rules_do_not_settle_is_not_projected_with_a_winner():
    homework = HandIn(rage, exit_question=1)
    marks = marked(homework, do_homework(homework, "Ada", wrong=[1, 2]))
    assert "1 of 1 2. Twins" in text(marks)
    projected = [label for label in labels(marks) if label.startswith("On the projector")]
    assert projected == ["On the projector: 1. The biggest number"]


def test_homework_is_asked_and_marked_under_the_links_rules():
    def scores(query):
        asked = Assignment.of(read_link(query, Link(rage.Rules()))).exercises("Ada")
        return [each.question.solution() for each in asked]

    for work in ("lessons=5", "exit_question=2", "exit_question=3"):
        assert scores(f"{work}&rules=fundex") != scores(work)
        assert scores(f"{work}&rules=amigo")
    _, average, _ = Assignment.of(Link(FUNDEX, exit_question=2)).exercises("Ada")
    wins = int(average.text.split("**")[1].split()[0])
    assert average.question.judge(str(11 * wins / 10)).right  # A miss costs nothing.
    homework = HandIn(FUNDEX, lessons=5)
    assert "Fundex rules" in text(homework)
    code = do_homework(homework, "Ada")
    (row,) = marked(homework, code).rows
    assert row["right"] == row["out_of"]
    assert "Rage: lesson 5 (Fundex rules)" in marked(HandIn(rage, lessons=5), code).notes[0]


@pytest.mark.parametrize("pupil", "ABCDEFGH")
def test_the_exit_questions_answers_agree_with_a_count_by_hand(pupil):
    chance, average, bid = Assignment.of(Link(rage.Rules(), exit_question=2)).exercises(pupil)
    higher = 15 - chance.position.hands[0][0].number
    assert chance.question.judge(f"{106 - higher - 15 - 2}/106").right
    wins = int(average.text.split("**")[1].split()[0])
    assert average.question.judge(str((11 * wins - 5 * (10 - wins)) / 10)).right
    wins = int(bid.text.split("**")[1].split()[0])
    assert bid.question.judge("They are the same" if wins == 5 else f"Bid {int(wins > 5)}").right


def test_bad_codes_are_named_and_the_rest_are_marked():
    homework = HandIn(puzzles())
    sit_down(homework, "Early")
    answer(homework)
    click(homework, "Hand in now")
    assert "Not finished yet" in text(homework)
    early = homework.code
    click(homework, "Go on")
    late, ada = do_homework(homework, "Early"), do_homework(homework, "Ada")
    (found,) = find_codes(ada)
    namesake = do_homework(homework, "Bea", wrong=[1])
    namesake = replace(next(find_codes(namesake)).submission, name="ada").code
    foreign = do_homework(HandIn(puzzles()[:1]), "Foreign")
    stale = replace(found.submission, name="Stale", questions=b"??").code
    mistyped = f"{ada[:-6]}{'7' if ada[-6] != '7' else '8'}{ada[-5:]}"
    marks = marked(homework, early, ada, ada, namesake, late, mistyped, ada[:25], foreign, stale)
    assert [row[:3] for row in table(marks)] == [["Ada", 3, 3], ["ada (2)", 2, 3], ["Early", 3, 3]]
    for note in (
        "line 3 (Ada) repeats line 2",
        "line 6 (perhaps Ada) is mistyped",
        "line 7 (perhaps Ada) is cut off",
        "line 8 (Foreign) is for another homework",
        "line 4 (ada) has the same name as line 3",
        "line 9 (Stale) answers other questions",
    ):
        assert note in text(marks)


CHOICES = st.lists(st.integers(0, 12) | st.text("19/x", max_size=3), max_size=3).map(tuple)


@pytest.fixture(scope="module")
def mixed():
    return Assignment.of(Link(rage.Rules(), lessons=(1,), check_up=True, exit_question=2))


@settings(max_examples=30)
@given(st.data())
def test_a_made_up_code_gets_no_mark(mixed, data):
    count = len(mixed.exercises("X"))
    empty = AnswerSheet.from_record(mixed, "X", Work()).submission
    answers = [()] * count
    answers[data.draw(st.integers(0, count - 1))] = data.draw(CHOICES)
    pairs = data.draw(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 70)), max_size=2))
    made_up = replace(empty, answers=tuple(answers), check_up=tuple(pairs))
    if made_up != empty:
        with pytest.raises(InputError, match="other questions"):
            AnswerSheet.from_submission(mixed, made_up)


@pytest.mark.parametrize("name", ["=1+1", "17", "007", "<b>Zoë</b>", "1/2", "שרה"])
def test_a_name_stays_text_on_the_page_and_in_both_sheets(name):
    do_homework(homework := HandIn(puzzles()[:1]), name)
    upload(marks := Marks(homework), *downloaded(homework, "Save it as a file"))
    assert f"{name} 1 of 1" in text(marks)
    saved = dict(downloaded(marks, label) for label in ("Save as a spreadsheet", "Save as CSV"))
    for sheet in ("marks-rage-1-puzzle.xlsx", "marks-rage-1-puzzle.csv"):
        assert grids(saved[sheet])[0].rows[1][:2] == [name, "1"]
    head, row = csv.reader(saved["marks-rage-1-puzzle.csv"].decode().splitlines())
    assert (head[4], row[0]) == ("1. Play a card.", "'=1+1" if name == "=1+1" else name)


@pytest.mark.parametrize(
    ("homework", "more", "says"),
    [
        ([], {}, "no puzzles"),
        (["R7"], {}, "is not one"),
        (rage.new_game(), {}, "no question yet"),
        (rage, {"lessons": [1, 77]}, "no lesson 77"),
        (lambda: puzzles()[:1] * 101, {}, "at most 100 questions, not 101"),
        (rage, {"lessons": "1"}, "whole number"),
        (rage, {"exit_question": 4}, "nearest is 3"),
        (own_trumps, {"exit_question": 1}, "not made for Own Trumps"),
    ],
    ids=range(8),
)
def test_a_slip_in_the_teachers_cell_is_named(homework, more, says):
    for kind in (HandIn, Marks):
        with pytest.raises(InputError, match=says):
            kind(homework() if callable(homework) else homework, **more)


def test_a_pupil_needs_a_name_and_a_sound_link():
    homework = HandIn(rage)
    click(homework, "Start")
    assert "Type your name" in text(homework)
    sit_down(homework, "x" * 41)
    assert "room for 40" in text(homework)
    assert "Rage has no lesson 77" in text(HandIn(rage, link="lessons=77"))


@pytest.mark.parametrize("sample", ["homework_v1.json", "kept_homework_v1.json"])
def test_answers_in_each_format_still_open(sample, cardkit_home):
    install(sample, cardkit_home, "homework.json")
    sit_down(homework := HandIn(puzzles()), "Zoë")
    assert homework.code == (SAMPLES / "codes_v2.txt").read_text(encoding="utf-8").strip()


def test_a_second_sam_is_not_handed_the_first_sams_answers():
    homework = HandIn(puzzles())
    first = do_homework(homework, "Sam", wrong=[1])
    click(homework, "Someone else's turn")
    control(homework, "Your name or number").value = "sam"
    assert "Was that you?" in text(homework)
    assert "CKIT" not in text(homework)
    click(homework, "No, that was someone else")
    assert "Add something to your name" in text(homework)
    second = do_homework(homework, "Sam B")
    assert [row["right"] for row in marked(homework, first, second).rows] == [2, 3]


def test_a_shared_device_shows_nothing_of_the_last_pupil():
    homework = HandIn(puzzles())
    code = do_homework(homework, "Zoë")
    click(homework, "Someone else's turn")
    for page in (homework, HandIn(puzzles())):
        assert not any(word in text(page) for word in ("Zoë", "CKIT", "You got"))
        assert control(page, "Your name or number").value == ""
    assert [each.title for each in everything()] == ["A pupil's homework. Rage: 3 puzzles"]
    sit_down(homework, "Zoë")
    assert code in text(homework)


@pytest.mark.slow
@pytest.mark.parametrize("other_home", ["home", "phone"])
def test_no_backup_takes_a_finished_check_up_back(other_home, tmp_path, monkeypatch):
    def first_answer(home):
        monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / home))
        sit_down(homework := HandIn(own_trumps), "Ada")
        answer_check_up(homework)
        return save_backup().content

    backup = first_answer("home")
    code = do_homework(HandIn(own_trumps), "Ada")
    if other_home == "phone":  # Made later, and yet it has fewer answers.
        backup = first_answer("phone")
        monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "home"))
    load_backup(backup)
    sit_down(homework := HandIn(own_trumps), "Ada")
    assert homework.code == code


@pytest.mark.parametrize("damage", [None, 3, "x", [], [["x"]], {"a": 1}], ids=repr)
def test_damaged_answers_are_left_alone_and_the_homework_goes_on(damage, cardkit_home):
    whole = json.loads((SAMPLES / "homework_v1.json").read_bytes())
    ((key, homework),) = whole["data"].items()
    work = homework["pupils"]["zoë"]
    answers = dict.fromkeys(work["answers"], damage)
    parts = [{"answers": answers}, {"check_up": damage}, {"begun": damage}]
    parts += [{"answers": {}, "begun": answers}]
    asked = puzzles()
    for broken in (damage, *(work | part for part in parts)):
        whole["data"][key] = homework | {"pupils": {"zoë": broken}}
        shutil.rmtree(cardkit_home, ignore_errors=True)
        cardkit_home.mkdir()
        (cardkit_home / "homework.json").write_text(json.dumps(whole), encoding="utf-8")
        assert do_homework(HandIn(asked), "Zoë").startswith("CKIT2-")
