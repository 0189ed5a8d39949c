"""The teacher's side: hand-ins as they arrive, and marks that last."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
import traitlets

from cardkit import InputError, own_trumps, rage
from cardkit.classroom.homework import assignment
from cardkit.classroom.homework.answer_sheet import AnswerSheet
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.class_record import kept_records
from cardkit.classroom.homework.codes import read_code
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.rulings import dilemmas
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.widgets.classroom import HandIn, Marks
from tests.classroom.pupils import SAMPLES, do_homework, install, sit_down
from tests.classroom.test_homework import marked, puzzles
from tests.clicking import click, downloaded, labels, settle, text, tick, upload

LESSON_ONE = Link(rage.Rules(), lessons=(1,))
HAND_INS = SAMPLES / "hand_ins"
FORM = (HAND_INS / "row_without_a_code.csv").read_bytes()
MIRA, _, OTTO = (row.split(",")[2] for row in FORM.decode().splitlines()[1:])
# Codes made by the second release, by class link, with the marks that it gave them.
RELEASED = json.loads((SAMPLES / "marked_codes_v1.json").read_bytes())


def scores(marks):
    return [(row["pupil"], row["right"]) for row in marks.rows]


def lesson_and_check_up(names):
    """The first pupil has a wrong belief, and the second misses a question of the lesson."""
    hand_in = HandIn(rage, lessons=1, check_up=True)
    faults = [{"belief": "highest-number"}, {"wrong": [2]}]
    marks = Marks(hand_in)
    marks.add("\n".join(do_homework(hand_in, n, **f) for n, f in zip(names, faults, strict=True)))
    return marks


def test_scores_are_out_of_the_set_questions_and_the_check_up_stands_apart():
    marks = lesson_and_check_up(["Ann", "Bo"])
    assert len({row["out_of"] for row in marks.rows}) == 2
    grid, _, check_up = text(marks).partition("2 pupils")[2].partition("The check-up")
    assert "Ann 5 of 5" in grid
    assert "Bo 4 of 5" in grid
    assert "Ann May think: “The highest number wins" in check_up
    assert "Bo ✓ No misunderstanding found" in check_up
    head, ann, bo = downloaded(marks, "Save as CSV")[1].decode().splitlines()
    assert (head.split(",")[-1], ann[-2:], bo[-2:]) == ("Right of the 5 set questions", ",5", ",4")


def lesson_one(*codes):
    marks = Marks(rage, lessons=1)
    for each in codes:
        marks.add(each)
    return marks


@pytest.mark.parametrize(
    ("file", "pupils", "notes"),
    [
        ("form.csv.zip", [("Ines", 3), ("Mira", 5), ("Otto", 4)], []),
        ("mail.eml", [("Otto", 4)], []),
        (
            "namesakes.csv",
            [("Mira", 5), ("Sam (sam.a@school.example)", 5), ("Sam (sam.b@school.example)", 5)],
            [],
        ),
        (
            "row_without_a_code.csv",
            [("Mira", 5), ("Otto", 4)],
            ["Row 3 of row_without_a_code.csv (bruno@school.example) has no code."],
        ),
        ("order.txt", [("1", 5), ("2", 4), ("10", 5)], []),
    ],
)
def test_hand_ins_as_they_arrive_and_again_under_another_name(file, pupils, notes):
    marks = lesson_one(HAND_INS / file)
    assert (scores(marks), marks.notes) == (pupils, notes)
    assert {row["out_of"] for row in marks.rows} == {5}
    upload(marks, f"Copy of {file}", (HAND_INS / file).read_bytes())
    assert "Already here" in text(marks)
    assert (scores(marks), marks.notes) == (pupils, notes)


def test_a_code_that_came_by_hand_and_by_form_is_one_pupils_and_hides_no_namesake():
    sam = (HAND_INS / "namesakes.csv").read_text(encoding="utf-8").split(",")[-1]
    marks = lesson_one(sam, HAND_INS / "namesakes.csv", sam)
    assert (len(marks.rows), marks.notes) == (3, [])


def test_a_note_goes_when_the_pupils_good_code_comes():
    marks = lesson_one(OTTO[:30])
    assert "(perhaps Otto) is cut off" in marks.notes[0]
    upload(marks, "form.csv", FORM)
    assert ["bruno" in note for note in marks.notes] == [True]
    code = do_homework(HandIn(rage, lessons=1), "B.")
    upload(marks, "form (1).csv", FORM + f"later,bruno@school.example,{code}\n".encode())
    assert (len(marks.rows), marks.notes) == (3, [])


def test_one_code_or_note_is_removed_and_stays_so_until_it_is_put_back():
    upload(marks := lesson_one(), "form.csv", FORM)
    click(marks, "Remove Otto", "Remove row 3 of form.csv")
    upload(marks := lesson_one(), "form (1).csv", FORM)
    assert (scores(marks), marks.notes) == ([("Mira", 5)], [])
    click(marks, "Put back Otto")
    assert scores(marks) == [("Mira", 5), ("Otto", 4)]


def test_two_tabs_add_to_each_other_and_a_backup_undoes_nothing():
    one, other = lesson_one(), lesson_one()
    one.add(MIRA)
    backup = save_backup().content
    other.add(OTTO)
    click(other, "Remove Mira")
    load_backup(backup)
    assert scores(lesson_one()) == [("Otto", 4)]


def test_the_first_of_many_homeworks_is_listed_opened_and_deleted():
    lesson_one(MIRA)
    for deal in range(11):
        Marks(rage, link=f"deal={deal}&check_up=yes").add(OTTO[:30])
    marks = Marks(rage)
    click(marks, "Older")
    assert "Marks. Rage: lesson 1, 1 code" in text(marks)
    for deal in range(5):
        assert f"(deal code {4 - deal})" in text(marks)
        click(marks, "Delete", "Delete for good")
    click(marks, "Open")
    assert scores(marks) == [("Mira", 5)]
    click(marks, "Delete", "Delete for good")
    assert marks.rows == lesson_one().rows == []


def test_the_marks_of_another_notebooks_puzzles_open_from_the_list():
    given = marked(puzzles(), do_homework(HandIn(puzzles()), "Ada", wrong=[2])).rows
    click(marks := Marks(rage), "Open")
    assert marks.rows == given
    click(marks, "Back to this page's homework")
    assert marks.rows == []


@pytest.mark.parametrize(
    ("game", "link"),
    [
        (rage, "lessons=2&rules=fundex&miss_points=-1"),
        (rage, "deal=4711&exit_question=2"),
        (own_trumps, "lessons=1"),
    ],
)
def test_a_bare_page_learns_the_homework_from_the_codes(game, link):
    code = do_homework(HandIn(game, link=link), "Ada", wrong=[1])
    (marks := Marks(rage)).add(code)
    (row,) = marks.rows
    assert row["right"] == row["out_of"] - 1
    assert "These codes are for" in text(marks)
    assert Marks(game, link=link).rows == marks.rows


def test_a_bare_page_tries_the_usual_homeworks_on_a_code_of_the_first_version():
    (marks := Marks(rage)).add(f"{MIRA}\n{OTTO}")
    assert scores(marks) == scores(lesson_one()) == [("Mira", 5), ("Otto", 4)]


def test_a_code_under_the_wrong_homework_is_named_and_taken_to_its_own():
    (marks := Marks(rage, link="lessons=2")).add(MIRA)
    assert marks.notes == ["The code in line 1 (Mira) is for another homework. Rage: lesson 1."]
    click(marks, "Mark it there")
    assert scores(marks) == scores(lesson_one()) == [("Mira", 5)]
    assert Marks(rage, link="lessons=2").notes == []


def test_a_mark_stands_when_its_lesson_changes(monkeypatch):
    given = lesson_one(OTTO).rows
    lesson = assignment.lessons_of(LESSON_ONE.game)[1]
    shorter = {1: replace(lesson, steps=lesson.steps[1:])}
    monkeypatch.setattr(assignment, "lessons_of", lambda _: shorter)
    marks = lesson_one()
    assert (marks.rows, marks.notes) == (given, [])
    assert "Otto 4 of 5" in text(marks)


def test_a_mended_key_changes_a_given_mark_only_when_asked():
    marked(puzzles(Fraction(1, 2)), do_homework(HandIn(puzzles()), "Ada"))
    settle(marks := Marks(puzzles()))
    marks.add(do_homework(HandIn(puzzles()), "Ben"))
    assert scores(marks) == [("Ada", 2), ("Ben", 3)]
    click(marks, "Mark them again")
    assert scores(Marks(puzzles())) == [("Ada", 3), ("Ben", 3)]
    assert "Mark them again" not in labels(marks)


def as_released(link):
    marks = Marks(rage, link=link)
    marks.add("\n".join(each["code"] for each in RELEASED[link]))
    record = kept_records().get(Assignment.of(read_link(link, LESSON_ONE)).key)
    given = {line.name: line for line in record.lines}
    return [
        {
            "pupil": row["pupil"],
            "code": given[row["pupil"]].code,
            "right": row["right"],
            "out_of": row["out_of"],
            "finished": given[row["pupil"]].mark.is_finished,
            "cells": "".join("-" if cell is None else str(cell) for cell in [*row.values()][3:]),
            "beliefs": list(given[row["pupil"]].mark.beliefs),
        }
        for row in marks.rows
    ]


@pytest.mark.parametrize("link", RELEASED)
def test_released_codes_get_the_same_marks_for_ever(link):
    assert as_released(link) == RELEASED[link]


def test_no_code_depends_on_the_words_of_a_button(monkeypatch):
    link = "game=rage&deal=7&rules=classic&exit_question=1"
    code = do_homework(HandIn(rage, link=link), "Dee")
    monkeypatch.setattr(dilemmas, "SILENT", "Nothing is said")
    assert as_released(link) == RELEASED[link]
    assert ("Dee", 3) in scores(marked(HandIn(rage, link=link), code))


@pytest.mark.parametrize("sample", ["codes_v1.txt", "codes_v2.txt"])
def test_a_code_of_each_version_is_marked(sample):
    (marks := Marks(puzzles())).add(SAMPLES / sample)
    assert [[*row.values()] for row in marks.rows] == [["Zoë", 2, 3, 1, 0, 1]]


@pytest.mark.parametrize("sample", ["marks_v1.json", "kept_marks_v1.json"])
def test_marks_in_each_format_still_open(sample, cardkit_home):
    install(sample, cardkit_home, "classwork/marks.json")
    assert [[*row.values()] for row in Marks(puzzles()).rows] == [["Zoë", 2, 3, 1, 0, 1]]


def test_work_begun_under_a_fundex_link_in_the_last_release_goes_on_at_that_link(cardkit_home):
    install("homework_fundex_v1.json", cardkit_home, "homework.json")
    install("marks_fundex_v1.json", cardkit_home, "classwork/marks.json")
    link = "game=rage&deal=1&rules=fundex&lessons=5"
    sit_down(homework := HandIn(rage, link=link), "Ben")
    assert "Question 3 of" in text(homework)
    marks = Marks(rage, link=link)
    marks.add(do_homework(homework, "Ben") + do_homework(homework, "Cy"))
    missed = [(row["pupil"], row["out_of"] - row["right"]) for row in marks.rows]
    assert missed == [("Ada", 1), ("Ben", 1), ("Cy", 0)]
    click(marks, "Remove all the codes")
    assert Marks(rage, link=link).rows == []


@pytest.mark.parametrize("sample", ["marks_v1.json", "kept_marks_v1.json"])
def test_a_misshapen_file_is_named_and_never_written_over(sample, cardkit_home):
    path = install(sample, cardkit_home, "classwork/marks.json")
    path.write_bytes(damaged := path.read_bytes().replace(b'"line 1"', b"1"))
    marks = Marks(puzzles())
    assert "is damaged" in text(marks)
    marks.add(SAMPLES / "codes_v2.txt")
    assert scores(marks) == [("Zoë", 2)]
    assert damaged in [each.read_bytes() for each in cardkit_home.rglob("*.json")]


def test_marks_that_cannot_be_saved_say_so(monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shelf, "write_atomically", refuse)
    marks = lesson_one(MIRA)
    assert scores(marks) == [("Mira", 5)]
    assert "nothing is saved" in text(marks)


def form_of(pupils):
    mira = AnswerSheet.from_submission(Assignment.of(LESSON_ONE), read_code(MIRA))
    rows = [
        f"today,pupil.{n}@school.example,{replace(mira, name=f'Pupil {n}').submission.code}"
        for n in range(pupils)
    ]
    return "\n".join(["Time,Email,Code", *rows]).encode()


def test_rows_and_notes_can_be_observed_and_linked_but_not_set():
    marks, seen = lesson_one(), []
    follower = type("Follower", (traitlets.HasTraits,), {"notes": traitlets.List()})()
    traitlets.dlink((marks, "notes"), (follower, "notes"))
    marks.observe(lambda change: seen.append((len(change.new), len(marks.notes))), "rows")
    upload(marks, "form.csv", FORM)
    assert "has no code" in follower.notes[0]
    click(marks, "Remove Otto")
    assert seen == [(2, 1), (1, 1)]
    with pytest.raises(InputError, match="can be read, but not set"):
        marks.rows = []
    assert scores(marks) == [("Mira", 5)]


def test_a_large_class_is_marked_in_steps_and_an_observer_gets_only_the_whole():
    marks, seen = lesson_one(), []
    marks.observe(lambda change: seen.append(len(change.new)), "rows")
    upload(marks, "form.csv", form_of(25))
    assert "15 codes to go" in text(marks)
    assert tick(marks) and "5 codes to go" in text(marks)
    settle(marks)
    assert seen == [25]
    assert "25 pupils" in text(marks)


def test_a_class_has_room_for_300_codes_however_they_come():
    marks = lesson_one(f"{OTTO[:30]}\n" * 300)
    with pytest.raises(InputError, match="room for 300"):
        marks.add(MIRA)
    assert len(marks.notes) == 300


def test_a_bad_link_gives_an_error_and_not_an_empty_class():
    with pytest.raises(InputError, match="no lesson 77"):
        _ = Marks(rage, link="lessons=77").rows


def test_thirty_pupils_from_a_form_take_about_five_kilobytes(cardkit_home):
    upload(marks := lesson_one(), "Homework 1 (Responses) - Form responses 1.csv", form_of(30))
    assert len(marks.rows) == 30
    (file,) = (cardkit_home / "kept/marks").iterdir()
    assert file.stat().st_size < 5800
