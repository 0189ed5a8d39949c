"""An export is the evening: a person can read it, and it gives the same totals anywhere."""

import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import own_trumps, rage
from cardkit.files.spreadsheets import grids, to_csv, to_xlsx
from cardkit.game_night.score_pad.evening import Cell, new_evening
from cardkit.game_night.score_pad.sheet_export import sheet_rows
from cardkit.game_night.score_pad.sheet_reader import read_sheet
from cardkit.game_night.score_pad.sheet_table import find_table

SAMPLES = Path(__file__).with_name("samples")


def tapped(evening, *numbers):
    for number in numbers:
        evening = evening.write(evening.next_blank(), number)
    return evening


def both_files(evening):
    rows = sheet_rows(evening)
    return to_csv(rows), to_xlsx({"Scores": rows})


def test_an_export_shows_points_totals_the_leader_and_the_rules(score):
    evening = tapped(new_evening(["Ivy", "Max"], rage.Rules.preset("fundex")), 0, 9, 0, 10)
    csv, xlsx = both_files(evening)
    assert csv.decode("utf-8-sig").splitlines() == [
        "round,player,bid,tricks,bonus,mad,challenges,cards,points,total",
        "1,Ivy,0,0,0,0,0,10,5,5",
        "1,Max,9,10,0,0,0,10,10,10",
        "",
        "result,player,total",
        "Ahead,Max,10",
        ",Ivy,5",
        "",
        '"Rules: Rage, fundex"',
        '"Cards in each round: 10 9 8 7 6 5 4 3 2 1"',
        '"Sheet version: 3"',
    ]
    for content in (csv, xlsx):
        result = score(content)
        assert result["totals"] == {"Ivy": 5, "Max": 10}
        assert result["warnings"] == ["Rounds 2 to 10 have no results, and so no points."]


def test_only_what_could_start_a_formula_is_guarded_in_csv():
    bare, guarded = ["17", "1. Follow", "#2", "'Tis"], ["=1", "+1", "-1", "@a", "\t1", " =1", "'1"]
    written = to_csv([bare, guarded]).decode("utf-8-sig").replace('"', "").splitlines()
    assert written == [",".join(bare), ",".join(f"'{each}" for each in guarded)]
    assert grids(to_csv([bare]))[0].rows[0] == grids(b"'17,'1. Follow,'#2,''Tis")[0].rows[0] == bare


def test_names_stay_text_in_a_workbook():
    evening = new_evening(["=1+1", "007"], rage.Rules())
    sheet = openpyxl.load_workbook(io.BytesIO(both_files(evening)[1])).active
    kinds = {cell.value: cell.data_type for row in sheet for cell in row}
    assert [kinds[each] for each in ("=1+1", "007", 10)] == ["s", "s", "n"]


@pytest.mark.parametrize(
    ("name", "totals", "rules"),
    [
        ("export_v1.csv", {"Zoë": 12, "=1+1": -2}, "classic"),
        ("export_v2.csv", {"Zoë": 17, "Ben": 7, "Cy": -1}, "house"),
        ("export_v2.xlsx", {"Zoë": 17, "Ben": 7, "Cy": -1}, "house"),
        ("export_v3.csv", {"Zoë": 24, "17": -2, "Dee": 7}, "classic"),
        ("export_v3.xlsx", {"Zoë": 24, "17": -2, "Dee": 7}, "classic"),
    ],
)
def test_an_export_of_each_version_opens(score, name, totals, rules):
    result = score((SAMPLES / name).read_bytes())
    assert (result["totals"], result["rules"]["name"]) == (totals, rules)


def test_an_export_keeps_its_rules_when_columns_are_moved_or_added(score):
    rows = grids((SAMPLES / "export_v2.xlsx").read_bytes())[0].rows
    moved = [["seen", *(row + [""] * 10)[9::-1]] if any(row) else [] for row in rows]
    assert score(to_csv(moved))["totals"] == {"Zoë": 17, "Ben": 7, "Cy": -1}


def test_an_export_without_its_round_column_keeps_its_rounds_in_order(score):
    sound = (SAMPLES / "export_v2.csv").read_bytes()
    # A spreadsheet that was told the wrong encoding saves the first heading so.
    garbled = sound.replace("\ufeffround".encode(), "ï»¿round".encode())
    assert score(garbled)["rounds"] == score(sound)["rounds"]
    assert "Rounds 3 to 5 have no results, and so no points." in score(garbled)["warnings"]


def test_a_space_behind_a_names_apostrophe_is_no_part_of_the_name(score):
    edited = (SAMPLES / "export_v1.csv").read_bytes().replace(b"'=1+1", b"' Ben")
    assert score(edited)["totals"] == {"Zoë": 12, "Ben": -2}


def test_an_old_export_of_a_short_game_is_still_a_whole_game():
    table = find_table(b"round,player,taken,left,cards\n1,A,20,1,18\n1,B,12,3,18\n")
    assert read_sheet(table, own_trumps.Rules()).evening.is_over


RULES = [
    rage.Rules.preset("amigo"),
    rage.Rules(miss_points=0, sweep_doubles=True, bids="uneven", hand_sizes=[2, 1, 2]),
    rage.Rules(scoring="-off * players + max(cards, 2)", bonus_points=1),
    own_trumps.Rules(),
    own_trumps.Rules(scoring="taken - players * left", free_pass=True),
]
NAMES = [
    "Ivy",
    "ivy",
    "Total",
    "=1+1",
    "'Tis",
    "'1",
    "5",
    "Rules",
    "bid",
    "out",
    "a;b",
    "Fundex rules",
]


@settings(max_examples=30)
@given(st.sampled_from(RULES), st.permutations(NAMES), st.booleans(), st.data())
def test_any_evening_reads_back_as_it_was(rules, names, short, data):
    evening = new_evening(["A", "B", "C"], rules, short=short)
    for move in data.draw(
        st.lists(st.sampled_from([0, 0, 1, 1, 1, "out", "go", "join", "extra"]), max_size=30)
    ):
        if not (blank := evening.next_blank()):
            break
        rest = evening.rounds[blank.round - 1 :] if move == "go" else [blank.round]
        if move in ("out", "go") and all(len(evening.seats(round)) > 2 for round in rest):
            evening = evening.sit_out(blank.seat, rest)
        elif move == "join" and len(evening.names) == 3 and evening.rounds_to_deal:
            evening = evening.join("D", 1, data.draw(st.integers(-20, 20)))
        elif move == "extra" and isinstance(rules, rage.Rules):
            evening = evening.write(Cell(blank.round, blank.seat, "bonus"), 5)
        elif move in (0, 1):
            evening = evening.write(blank, move)
    evening = replace(evening, names=tuple(names[: len(evening.names)]))
    for content in both_files(evening):
        table = find_table(content)
        again = read_sheet(table, table.notes.rules).evening
        assert (again.rules, again.names) == (evening.rules, evening.names)
        assert (again.totals(), again.leaders()) == (evening.totals(), evening.leaders())
        assert again.next_blank() == evening.next_blank()
        assert (again.away, again.starts) == (evening.away, evening.starts)
