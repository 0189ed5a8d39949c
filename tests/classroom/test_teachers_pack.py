import io
import json
import re
import zipfile
from fractions import Fraction
from itertools import pairwise

import pytest

from cardkit import rage
from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link
from cardkit.classroom.printables import slides, worksheets
from cardkit.classroom.printables.pack import for_lessons
from cardkit.classroom.printables.pages import plan_page
from cardkit.cli import main
from cardkit.lab.one_card import Holding, OneCard
from cardkit.rage.classroom import RageRulings
from cardkit.site.notebooks import shipped
from cardkit.widgets.classroom import Printables
from tests.clicking import announced, click, control, downloaded, text

FOLDER = shipped() / "classroom"
PLANS = sorted(FOLDER.glob("plan_*.ipynb"))
LINK = Link(rage.Rules())
ODDS = LINK.game.feature(OneCard)
SHEETS = [worksheets.reading_rules, worksheets.one_card, worksheets.fair_scoring]


def source(path):
    return "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


@pytest.mark.parametrize("plan", PLANS, ids=lambda path: path.stem)
def test_a_plan_is_complete_and_fills_45_minutes(plan):
    words = source(plan)
    for part in (
        "Ages:",
        "Prerequisites:",
        "Aims.",
        "## The rules in five minutes",
        "## Demonstration",
        "## Discussion questions",
        "## With a projector and paper",
    ):
        assert part in words
    times = [(int(a), int(b)) for a, b in re.findall(r"^\| (\d+)-(\d+) \|", words, re.M)]
    assert (times[0][0], times[-1][1]) == (0, 45)
    assert all(end % 45 == start for (_, end), (start, _) in pairwise(times))
    assert json.loads(plan.read_bytes())["metadata"]["cardkit"]["audience"] == "teacher"


def test_the_figures_in_the_chance_plan_are_the_engines():
    words, rules = source(PLANS[1]), rage.Rules()
    chance, editions = ODDS.chance(Holding(rules, *ODDS.example)), (rules, rules.preset("fundex"))
    assert f"**{chance}**, about {float(chance):.0%}" in words
    assert f"**{float(ODDS.expected(rules, 1, chance)):.1f}**" in words
    assert f"**{float(ODDS.expected(rules, 0, chance)):.2f}**" in words
    quarter = [float(ODDS.expected(rules, bid, Fraction(1, 4))) for bid in (0, 1)]
    assert "averages {:g}, against {:g}.".format(*quarter) in words
    classic, fundex = (ODDS.chance(Holding(each, *ODDS.example, 5)) for each in editions)
    assert f"falls to about {float(classic):.0%}" in words
    assert classic < ODDS.break_even(editions[0]) and fundex > ODDS.break_even(editions[1])


def test_every_activity_is_a_notebook_and_the_slides_open_as_the_site_does():
    assert all((FOLDER / f"{name}.ipynb").is_file() for name in ACTIVITIES)
    words = source(FOLDER / "five_minutes.ipynb")
    assert json.dumps(list(map(str, RageRulings.opening.moves)))[1:-1] in words


@pytest.mark.parametrize("make", SHEETS)
def test_each_pupil_gets_a_different_sheet_and_can_get_it_again(make):
    sheets = [repr(make(LINK, version).tasks) for version in range(1, 13)]
    assert len(set(sheets)) == 12
    assert repr(make(LINK, 1).tasks) == sheets[0] != repr(make(Link(LINK.rules, 2), 1).tasks)


@pytest.mark.parametrize("version", range(1, 9))
def test_the_key_agrees_with_a_pupil_who_works_from_the_sheet(version):
    _, deals, *_, own = worksheets.one_card(LINK, version).tasks
    faces = [spot.face for spot in deals.piles[0].spots]
    lost = [
        f
        for f in faces
        if f.title == "Wild" or f.colour == "green" or (f.colour == "red" and f.number > 9)
    ]
    assert deals.answer.startswith(f"{20 - len(lost)} ")
    colour, number = re.search(r"lead (\w+) (\d+)", own.text).groups()
    higher = 15 - int(number)
    beaten_by = 2 + (higher - (int(number) < 5) if colour == "green" else higher + 15)
    assert own.answer == f"{106 - beaten_by}/106"

    usual, changed, *_ = worksheets.fair_scoring(LINK, version).tasks
    for name, *cells, _ in list(zip(*usual.grid, strict=True))[1:]:
        rounds = [tuple(map(int, re.findall(r"\d+", cell))) for cell in cells]
        total = sum(took + (10 if bid == took else -5) for bid, took in rounds)
        assert re.search(rf"{name} {total}\b", usual.answer)
        assert re.search(rf"{name} {total - 8 * rounds.count((0, 0))}\b", changed.answer)


def test_the_slides_answer_the_questions_that_the_chance_plan_says_they_do():
    shown = " ".join(f"{each.heading} {each.lines}" for each in slides.one_card(LINK))
    for task in worksheets.one_card(LINK, 1).tasks[2:5]:
        for answer in task.answer.partition(" (")[0].split("; "):
            assert answer in shown


def test_a_rulings_question_offers_every_kind_of_answer_that_the_key_accepts():
    tasks = worksheets.reading_rules(LINK, 1).tasks[:5]
    assert any("Nobody" in task.answer for task in tasks)
    key = next(each for each in for_lessons(FOLDER, 2, 1, "") if each.title == "Answer key").make()
    assert "“Not said” means" in key
    assert all("“nobody”" in task.text and task.text.endswith("___") for task in tasks)


@pytest.mark.slow
def test_score_sheets_and_summaries_follow_the_rules_and_the_players(tmp_path):
    (tmp_path / "ours.toml").write_text("miss_points = -7", encoding="utf-8")
    options = ["--pupils", "1", "--rules", str(tmp_path / "ours.toml"), "--players", "11"]
    assert main(["print", str(tmp_path), *options]) == 0
    sheet, summary, other = (
        (tmp_path / f"{name}.html").read_text(encoding="utf-8")
        for name in ("rage-score-sheet", "rage-rules", "own-trumps-score-sheet")
    )
    assert all("minus 7" in each and "House rules" in each for each in (sheet, summary))
    assert [page.count(">name<") for page in sheet.split('class="sheet"')[1:]] == [6, 5]
    dealt = len(rage.new_game(11).hands[0])
    assert f"1<small>{dealt} cards" in sheet
    assert "Classic rules" in other


def test_the_buttons_print_the_chosen_edition():
    printables = Printables(FOLDER)
    control(printables, "Rules").value = "amigo"
    control(printables, "Players").value = 3
    files = (downloaded(printables, label) for label in ("Score sheet", "Rules"))
    saved = {name: content.decode() for name, content in files}
    assert "rage-rules.html is in your downloads" in announced(printables)
    assert saved["rage-score-sheet.html"].count(">name<") == 3
    assert all("Amigo rules" in page for page in saved.values())


def test_answers_are_in_the_key_and_not_on_the_sheets():
    files = {each.file: each for each in for_lessons(FOLDER, 2, 1, "")}
    for number, answer in [(1, "not said"), (2, "83/106"), (3, "Won by")]:
        assert answer in files[f"lesson-{number}-answer-key.html"].make()
        assert answer not in files[f"lesson-{number}-worksheets.html"].make()


@pytest.mark.slow
def test_the_command_writes_a_pack_and_spares_a_teachers_edits(tmp_path, capsys):
    command = ["print", str(tmp_path / "pack"), "--pupils", "1", "--site", "school.example"]
    assert main([*command, "--code", "9"]) == 0
    index = (tmp_path / "pack/index.html").read_text(encoding="utf-8")
    files = re.findall(r'href="([^"]+)"', index)
    assert len(files) == 16
    assert {*files, "index.html"} == {path.name for path in (tmp_path / "pack").iterdir()}
    plan = tmp_path / "pack/lesson-2-plan.html"
    assert "classroom/chance.html?game=rage&amp;deal=9" in plan.read_text(encoding="utf-8")
    assert main(command) == 0
    plan.write_bytes(edited := plan.read_bytes().replace(b"45 minutes", b"50 minutes"))
    assert main(command) == 1
    assert "lesson-2-plan.html was edited" in capsys.readouterr().err
    assert plan.read_bytes() == edited


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--pupils", "1000000"], "nearest is 99"),
        (["--code", "-1"], "deal code"),
        (["--site", "ftp://x"], "not a site's address"),
        (["--plans", "nowhere"], "cannot be read"),
        (["--rules", "fundx"], "Did you mean 'fundex'?"),
        (["--game", "poker"], "no game 'poker'"),
        (["--game", "own_trumps", "--players", "5"], "nearest is 4"),
    ],
)
def test_bad_options_write_nothing(options, says, tmp_path, capsys):
    assert main(["print", str(tmp_path / "pack"), *options]) == 1
    assert says in capsys.readouterr().err
    assert not (tmp_path / "pack").exists()


def test_a_teachers_own_words_print_as_text(tmp_path):
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": "<b>Zoë</b> opens [this](a.ipynb)."},
        {"cell_type": "markdown", "metadata": {"tags": ["screen"]}, "source": "Click below."},
    ]
    (tmp_path / "plan.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    page = plan_page(tmp_path / "plan.ipynb", "Mine", {})
    assert "&lt;b&gt;Zoë&lt;/b&gt; opens <em>this</em>." in page
    assert "Click below" not in page


def test_the_buttons_save_the_same_files(tmp_path):
    printables = Printables(FOLDER)
    control(printables, "Pupils").value = 2
    saved = dict(downloaded(printables, label) for label in ("Worksheets", "Save everything"))
    packed = zipfile.ZipFile(io.BytesIO(saved["teacher-pack.zip"])).read("lesson-1-worksheets.html")
    assert packed == saved["lesson-1-worksheets.html"]
    assert packed.count(b'class="sheet"') == 2
    elsewhere = Printables(tmp_path)
    click(elsewhere, "Plan")
    assert "cannot be read" in text(elsewhere)
