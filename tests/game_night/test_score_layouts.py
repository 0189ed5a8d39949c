"""Score sheets as families keep them: other layouts, notes around, and people who come and go."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, rage
from cardkit.game_night.score_pad.sheet_reader import check_sheet, read_sheet
from cardkit.game_night.score_pad.sheet_table import find_table
from cardkit.widgets import ScorePad
from tests.clicking import text, upload

SAMPLES = Path(__file__).with_name("samples")


def sheet(text):
    """Rows are parted by "/"."""
    return "\n".join(row.strip() for row in text.split("/")) + "\n"


HEAD = "round,player,bid,tricks"
ONE, TWO = "1,Ivy,4,4 / 1,Max,5,6", "2,Ivy,2,3 / 2,Max,6,6"
DOWN = f"{HEAD} / {ONE} / {TWO}"
ACROSS = "1,4,4,5,6 / 2,2,3,6,6"
TOTALS = {"Ivy": 14 - 2, "Max": 1 + 16}

SAME = {
    "across": f"Round,Ivy bid,Ivy tricks,Max bid,Max tricks / {ACROSS} / Total,,7,,12",
    "across, name last": f"Round,Bid Ivy,Tricks Ivy,Bid Max,Tricks Max / {ACROSS}",
    "across, in brackets": f"Round,Bid (Ivy),Tricks (Ivy),Bid (Max),Tricks (Max) / {ACROSS}",
    "across, Ivy's": f"#,Ivy's bid,Ivy's tricks won,Max's bid,Max's tricks won / {ACROSS}",
    "across, names above": f"Friday / ,Ivy,,Max, / Round,Bid,Won,Bid,Won / {ACROSS}",
    "across, names twice": f"Round,Ivy,Ivy,Max,Max / ,bid,tricks,bid,tricks / {ACROSS}",
    "across, names below": "Round,Bid,,Tricks, / ,Ivy,Max,Ivy,Max / 1,4,5,4,6 / 2,2,6,3,6",
    "across, no rounds": "Ivy,,Max, / bid,tricks,bid,tricks / 4,4,5,6 / 2,3,6,6",
    "across, a spare player": ",Ivy,,Max,,, / Round,bid,tricks,bid,tricks,bid,tricks / " + ACROSS,
    "across, a summary": f"Round,Ivy bid,Ivy tricks,Max bid,Max tricks / {ACROSS} / "
    "/ Round,Ivy,Max / 1,14,1 / 2,-2,16",
    "our printed sheet": "Round,Ivy,,,,,Max,,,, / ,bid,tricks,extra,points,total,bid,tricks,extra,"
    "points,total / 1 10 cards,4,4,,14,14,5,6,,1,1 / 2 9 cards,2,3,,-2,12,6,6,,16,17 / 3 8 cards",
    "our printed sheet, two lines a round": "Round,Ivy,,,Max,, / ,bid,tricks,extra,bid,tricks,extra"
    "/ ,points,total,,points,total, / 1,4,4,,5,6, / ,14,14,,1,1, / 2,2,3,,6,6, / ,-2,12,,16,17,",
    "another word": DOWN.replace("bid,tricks", "Call,Took"),
    "won beside tricks": f"{HEAD},won / 1,Ivy,4,4,yes / 1,Max,5,6,no / {TWO}",
    "workings": f"{HEAD},Made,Score / 1,Ivy,4,4,yes,14 / 1,Max,5,6,no,1 / {TWO}",
    "a closing row": f"{DOWN} / Total score,,17,19 / Final,Ivy,12 / Winner:,Max,17",
    "sums with no name": f"{DOWN} / ,,17,19",
    "sums in each round": f"{HEAD} / {ONE} / 1,Total,9,10 / {TWO} / ,,8,9",
    "a second table": f"{DOWN} / / round,Ivy,Max / 1,14,1 / 2,-2,16 / Total,12,17",
    "a ranking": f"{DOWN} / / Place,Player,Points / 1,Max,17 / 2,Ivy,12",
    "a note in the middle": f"{HEAD} / 1,Ivy,4,4 / Note:,pizza came / ,Max,5,6 / {TWO}",
    "notes with numbers": f"{DOWN} / Ivy 12 Max 17 / 24 12 2026 / 1{' ' * 300}x",
    "a note under the names": f"{DOWN} / ,Kept by Gran",
    "a box beside": f"{HEAD},,player,total / 1,Ivy,4,4,,Ivy,12 / 1,Max,5,6,,Max,17 / {TWO}",
    "a note beside": f"{HEAD} / 1,Ivy,4,4,lucky / 1,Max,5,6 / {TWO}",
    "tables side by side": f"{HEAD},,{HEAD} / 1,Ivy,4,4,,2,Ivy,2,3 / 1,Max,5,6,,2,Max,6,6",
    "a new order of columns": f"{HEAD} / {ONE} / round,player,tricks,bid / 2,Ivy,3,2 / 2,Max,6,6",
    "a line over each round": f"{HEAD} / Round 1 (10 cards) / ,Ivy,4,4 / ,Max,5,6 / "
    "Round 2: 9 cards / ,Ivy,2,3 / ,Max,6,6",
    "a countdown": f"{HEAD} / 10,Ivy,4,4 / 10,Max,5,6 / 9,Ivy,2,3 / 9,Max,6,6",
    "cards for rounds": "cards,player,bid,tricks / 10,Ivy,4,4 / ,Max,5,6 / 9,Ivy,2,3 / ,Max,6,6",
    "newest first": f"{HEAD} / {TWO} / {ONE}",
    "player by player": f"{HEAD} / 1,Ivy,4,4 / 2,Ivy,2,3 / 1,Max,5,6 / 2,Max,6,6",
    "two-word headings": "Hand No.,Player Name,Tricks Bid,Number of tricks,Hand Score / "
    f"1,Ivy,4,4,14 / 1,Max,5,6,1 / {TWO}",
    "across, two-word headings": "Hand,Ivy tricks bid,Ivy tricks won,Max tricks bid,Max tricks won"
    f" / {ACROSS}",
    "stages": "Round,,Ivy,Max,Notes / 1,Bid,4,5,tea / ,Tricks,4,6 / 2,Bid,2,6 / ,Tricks,3,6 / "
    "Total,Tricks,7,12 / Kept by Gran",
    "stages, named with the round": ",Ivy,Max,Total / R1 bid,4,5,9 / R1 won,4,6,10 / R2 bid,2,6,8"
    " / R2 won,3,6,9 / Total,12,17",
    "stages, under each round": "Friday,at ours / ,Ivy,Max / Round 1 / Bids,4,5 / Tricks,4,6 / "
    "Round 2 / Bids,2,6 / Tricks,3,6",
    "stages, no rounds": ",Ivy,Max / bid,4,5 / tricks,4,6 / score,14,1 / bid,2,6 / tricks,3,6",
    "stages, spelt in two ways": ",Ivy,Max / -,-,- / Bid.,4,5 / won,4,6 / bid,2,6 / Won:,3,6",
    "one game of many": f"{HEAD},game / 1,Ivy,4,4,7 / 1,Max,5,6,7 / 2,Ivy,2,3,7.0 / 2,Max,6,6,",
    "a game for a round": f"{HEAD},game / 1,Ivy,4,4,1 / 1,Max,5,6,1 / 2,Ivy,2,3,2 / 2,Max,6,6,2",
    "a time to start": f"{HEAD},start / 1,Ivy,4,4,19:30 / 1,Max,5,6 / {TWO}",
    "a total before each round": f"{HEAD},start / {ONE} / 2,Ivy,2,3,14 / 2,Max,6,6,1",
    "dashes": f"{HEAD},bonus,mad / 1,Ivy,4,4,-,\N{EN DASH} / 1,Max,5,6,none,- / {TWO}",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_same_evening_kept_another_way_has_the_same_rounds(score, text):
    result = score(sheet(text))
    assert result["totals"] == TOTALS
    assert result["rounds"]["2"] == {"Ivy": -2, "Max": 16}
    assert not [each for each in result["warnings"] if "add up" in each or "gives" in each]


def test_own_trumps_with_players_across(score):
    text = "Round,Ivy taken,Ivy left,Max taken,Max left / 1,20,1,12,3"
    assert score(sheet(text))["totals"] == {"Ivy": 19, "Max": 9}


def test_hands_that_go_up_and_down_again(score):
    rounds = "1,A,1,1 / 1,B,0,0 / 2,A,0,0 / 2,B,1,2 / 1,A,0,1 / 1,B,0,0"
    assert score(sheet(f"{HEAD} / {rounds}"))["totals"] == {"A": 11 + 10 - 4, "B": 10 - 3 + 10}


@pytest.mark.parametrize(
    ("heading", "ivy", "max", "points", "said"),
    [
        ("bonus", "+5", "", (19, 1), "bonus column is read as points"),
        ("bonus", "10", "0", (24, 1), "bonus column is read as points"),
        ("bonus points", "5", "", (19, 1), "bonus column is read as points"),
        ("mad", "", "-5", (14, -4), "mad column is read as points"),
        ("mad", "", "5", (14, -4), "mad column is read as points"),
        ("challenge", "10", "-20", (4, -19), "challenges column is read as points"),
        ("extra", "+5", "-15", (19, -14), "extra column is read as points"),
        ("bonus", "+1", "1", (19, 6), "Rounds 2 to 10"),
    ],
)
def test_points_written_where_we_count_cards(score, heading, ivy, max, points, said):
    result = score(sheet(f"{HEAD},{heading} / 1,Ivy,4,4,{ivy} / 1,Max,5,6,{max}"))
    assert tuple(result["totals"].values()) == points
    assert said in result["warnings"][0]


THREE = "1,Ivy,4,4 / 1,Max,5,5 / 1,Jo,0,1"


@pytest.mark.parametrize(
    ("text", "jo", "said"),
    [
        (f"{HEAD} / {THREE} / {TWO}", -4, "Jo sat out round 2"),
        (f"{HEAD} / {THREE} / {TWO} / 2,Jo,,", -4, "Jo sat out round 2"),
        (f"{HEAD} / {THREE} / 2,Ivy,2,2 / 2,Max,6,6 / 2,Jo,out,", -4, "Jo sat out round 2"),
        (f"{HEAD} / {THREE} / {TWO} / 2,Jo,-,-", -4, "Jo sat out round 2"),
        (f"{HEAD} / {ONE} / {TWO} / 2,Jo,0,0", 10, "Jo sat out round 1"),
        (f"{HEAD} / {THREE} / {TWO} / 3,Ivy,4,4 / 3,Max,3,3 / 3,Jo,1,1", 7, "Jo sat out round 2"),
        (f"{HEAD} / {THREE} / 2,Jo,sat out / {TWO} / 2,Al,0,0", -4, "Jo sat out round 2"),
        (
            "Round,Ivy bid,Ivy tricks,Max bid,Max tricks,Jo bid,Jo tricks / 1,4,4,5,6,, / "
            "2,2,3,6,6,0,0",
            10,
            "Jo sat out round 1",
        ),
    ],
)
def test_whoever_sits_a_round_out_scores_nothing_in_it(score, text, jo, said):
    result = score(sheet(text))
    assert result["totals"]["Jo"] == jo
    assert said in result["warnings"][0]


REFUSED = {
    "Row 3 opens a quotation mark": f'{HEAD},notes / 1,Ivy,4,4, / 1,Max,5,6,"close / {TWO}',
    "Row 2 opens a quotation mark": f'{HEAD},notes / 1,Ivy,4,4,"a / 1,Max,5,6,b" / {TWO}',
    "Row 4: '2 Ivy 2 3' is all in one cell": f"{HEAD} / {ONE} / 2 Ivy 2 3 / 2 Max 6 6",
    "Row 4: '2;Ivy;2;3' is all in one cell": f"{HEAD} / {ONE} / 2;Ivy;2;3",
    "Row 4: 'Ivy 2 3' is all in one cell": f"{HEAD} / {ONE} / Ivy 2 3",
    "Row 3: '2 2 3 6 6' is all in one cell": "Round,Ivy bid,Ivy tricks,Max bid,Max tricks / "
    "1,4,4,5,6 / 2 2 3 6 6",
    "Row 4: The round is 'two'": f"{HEAD} / {ONE} / two,Ivy,2,3",
    "Row 7: Ivy already has row 2": f"{DOWN} / Second game,after tea / {ONE}",
    "Row 4: The player is blank": f"{HEAD} / {ONE} / ,,2,3",
    "Row 4: Jo's tricks in round 1 is blank": f"{HEAD} / {ONE} / 1,Jo,0,",
    "Row 4: tricks is '-'": f"{HEAD} / {ONE} / 1,Jo,2,-",
    "Is one name spelt in two ways?": DOWN.replace("2,Max", "2,Maks"),
    "Round 2 has no row for Jo, and does not add up": f"{HEAD} / {THREE} / 2,Ivy,2,2 / 2,Max,6,6",
    "Row 3: bonus is 1, but the column seems to hold points": f"{HEAD},bonus / 1,Ivy,4,4,5 / "
    "1,Max,5,6,1",
    "Row 2: extra is 1, which cannot be made": f"{HEAD},extra / 1,Ivy,4,4,1 / 1,Max,5,6,",
    "whether the column 'bonsu' is 'bonus'": f"{HEAD},bonsu / 1,Ivy,4,4,1 / 1,Max,5,6,",
    "Row 3: A player's columns have no name": f",Ivy,,, / Round,bid,tricks,bid,tricks / {ACROSS}",
    "Row 3: tricks is 'six'": "Round,Stage,Ivy,Max / 1,bid,4,5 / 1,tricks,4,six",
    "Row 6: Ivy already has row 2 for round 1. It seems to hold two games": f"{DOWN} / {ONE}",
    "It holds two games, by its column 'Table'": f"{HEAD},Table / 1,Ivy,4,4,A / 1,Max,5,6,A / "
    "1,Jo,4,4,B / 1,Al,5,6,B",
    "Row 1: There is no rule set 'fundx'. Did you mean 'fundex'?": f"Rules: Fundx / {DOWN}",
    "Did you mean 'amigo'?": f"{DOWN} / Played by Amgo rules",
    "There is no rule set 'not fundex'": f"Rules: not Fundex / {DOWN}",
    "columns are 'Table Number', 'Seat Number', 'Who', 'Said' and 'Tricks Taken'": "Table Number,"
    "Seat Number,Who,Said,Tricks Taken / 1,1,Ivy,4,4",
    "A newer cardkit": f"{DOWN} / Sheet version: 4",
}


@pytest.mark.parametrize(("words", "text"), REFUSED.items(), ids=REFUSED)
def test_a_row_that_holds_results_is_never_dropped_or_guessed_at(score, words, text):
    assert words in score(sheet(text))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (DOWN.replace(HEAD, "Manche,Joueur,Pari,Plis"), ["round=Manche", "player=joueur"]),
        (f"Manche,Ivy pari,Ivy plis,Max pari,Max plis / {ACROSS}", []),
        (f",Ivy,,Max, / Manche,Pari,Plis,Pari,Plis / {ACROSS}", ["round=Manche"]),
    ],
)
def test_columns_that_we_cannot_know_are_listed_and_can_be_named(score, text, named):
    refusal = score(sheet(text))
    assert "'plis'" in refusal.lower()
    assert "bid, tricks" in refusal
    options = [f"--column={each}" for each in (*named, "bid=Pari", "tricks=Plis")]
    assert score(sheet(text), *options)["totals"] == TOTALS


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("tricks", "looks like tricks=Stiche"),
        ("trcks=Plis", "Did you mean 'tricks'"),
        ("bonus=Prime", "no column 'Prime'"),
    ],
)
def test_a_slip_in_naming_a_column(score, option, words):
    assert words in score(sheet(DOWN), "--column", option)


def test_the_keepers_own_points_are_compared_with_ours(score):
    text = sheet(f"{HEAD},points / 1,Ivy,4,4,14 / 1,Max,5,6,6")
    assert "Row 3 gives Max 6 points, where these rules give 1." in score(text)["warnings"]
    assert len(score(text, "--rules", "fundex")["warnings"]) == 1


def test_a_sheet_may_name_its_rules(score):
    assert score(sheet(DOWN))["rules"]["from"] == "default"
    for line in (
        *("Rules: Fundex", "rules,fundex", "Fundex rules", "Edition:,Fundex", "Rage (Fundex)"),
        *("Rules: the Fundex 2000 edition", "Friday by Fundex rules", "Rules: Fundex,2026"),
    ):
        result = score(sheet(f"{line} / {DOWN}"))
        assert (result["rules"]["name"], result["rules"]["from"]) == ("fundex", "sheet")
        assert result["totals"] == {"Ivy": 17, "Max": 22}
    overruled = score(sheet(f"Rules: Fundex / {DOWN}"), "--rules", "classic")
    assert overruled["totals"] == TOTALS
    assert "names other rules" in overruled["warnings"][0]


@pytest.mark.parametrize("line", ["Rules: house", "Our rules are best", "Amigo", "Not Amigo rules"])
def test_other_talk_of_rules_names_none(score, line):
    assert score(sheet(f"{line} / {DOWN}"))["rules"]["from"] == "default"


BROUGHT = {
    "names_its_rules.csv": {"Ben": 10, "Ada": 5},
    "two_word_headings.csv": {"Ana": 18, "Bo": 17, "Cy": 1},
    "a_row_for_each_stage.csv": {"Ana": 18, "Bo": 17, "Cy": 1},
    "late_start.csv": {"Dee": 22, "Bo": 8, "Cy": 7, "Ana": 6},
}


@pytest.mark.parametrize(("name", "totals"), BROUGHT.items(), ids=BROUGHT)
def test_a_sheet_as_people_bring_it_with_the_command_and_on_the_pad(score, name, totals):
    content, pad = (SAMPLES / name).read_bytes(), ScorePad(rage)
    assert score(content)["totals"] == totals
    upload(pad, name, content)
    for player, total in totals.items():
        assert f"{player} {total}" in text(pad)


def test_a_sheet_of_two_games_says_so(score):
    content, pad = (SAMPLES / "two_games.csv").read_bytes(), ScorePad(rage)
    upload(pad, "two_games.csv", content)
    assert "It holds two games" in score(content)
    assert "It holds two games" in text(pad)


def test_a_latecomer_keeps_her_rounds_where_they_have_no_names(score):
    result = score(sheet("Ivy,,Max,,Jo / bid,won,bid,won,bid,won / 4,4,5,6 / 2,3,6,6,0,0"))
    assert result["rounds"]["2"] == {"Ivy": -2, "Max": 16, "Jo": 10}


@pytest.mark.parametrize("start", ["-7", "(7)", "7-"])
def test_a_starting_total_with_players_across(score, start):
    top = ",Ivy,,,Max / Round,bid,won,Starting total,bid,won,Starting total"
    result = score(sheet(f"{top} / 1,4,4,,5,6,{start} / 2,2,3,,6,6,{start}"))
    assert result["totals"] == {"Ivy": 12, "Max": 10}
    assert "Max starts on -7 points." in result["warnings"]


def test_a_strict_open_xml_workbook(score):
    strict = io.BytesIO()
    usual = SAMPLES / "libreoffice.xlsx"
    with zipfile.ZipFile(usual) as sample, zipfile.ZipFile(strict, "w") as copy:
        for name in sample.namelist():
            part = sample.read(name)
            for kind in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                old = b"http://schemas.openxmlformats.org/%b/2006/" % kind
                part = part.replace(old, b"http://purl.oclc.org/ooxml/%b/" % kind)
            copy.writestr(name, part)
    assert score(strict.getvalue())["totals"] == {"Zoë": 14, "Łukasz": 12, "Оля": 23}


WORDS = ["", "0", "1", "5", "101", "-5", "-", "out", "Ivy", "bid", "tricks", "cards", "round"]
WORDS += ["Total", "extra", "points", "Rules", "Our rule: bids = 1", "Cards in each round: 1"]


@settings(max_examples=200)
@given(
    st.sampled_from([*SAME.values(), *REFUSED.values()]),
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.sampled_from(WORDS)), max_size=5),
)
def test_a_sheet_with_cells_changed_raises_only_our_error(text, edits):
    rows = [row.split(",") for row in sheet(text).splitlines()]
    for down, across, word in edits:
        row = rows[down % len(rows)]
        row[across % (len(row) + 1) : across % (len(row) + 1) + 1] = [word]
    try:
        table = find_table("\n".join(map(",".join, rows)).encode())
        read = read_sheet(table, table.notes.rules or table.game.rules())
        check_sheet(read)
    except InputError as error:
        assert len(str(error)) < 700
    else:
        assert len(read.evening.totals()) == len(read.evening.names)
