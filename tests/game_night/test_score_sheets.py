"""Score sheets as people save them, through ``cardkit score``."""

import io
import zipfile
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, bots, own_trumps, rage
from cardkit.cli import main
from cardkit.files.spreadsheets import to_csv
from cardkit.game_night.score_pad.evening import Cell, new_evening
from cardkit.game_night.score_pad.sheet_export import sheet_rows
from cardkit.game_night.score_pad.sheet_reader import check_sheet, read_sheet
from cardkit.game_night.score_pad.sheet_table import find_table

SAMPLES = Path(__file__).with_name("samples")
SHEET = (SAMPLES / "rage_sheet.csv").read_text(encoding="utf-8")
TOTALS = {"Zoë": 4 + 10, "Ben": 9 + 1, "Mary Ann": 2 + 23}


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for text in sheets:
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(
                [int(cell) if cell.isdigit() else cell or None for cell in line.split(",")]
            )
    book.save(saved)
    return saved.getvalue()


def lines(change):
    return "".join(change(line) + "\n" for line in SHEET.splitlines())


SAME = {
    "clean": SHEET,
    "windows": SHEET.replace("\n", "\r\n").encode("cp1252"),
    "old mac": SHEET.replace("\n", "\r"),
    "bom": SHEET.encode("utf-8-sig"),
    "unicode text": SHEET.replace(",", "\t").encode("utf-16"),
    "semicolons": "sep=;\n" + SHEET.replace(",", ";").replace(";4;", ";4,0;"),
    "spaces": SHEET.replace(",", " , "),
    "title and gaps": "Friday, at ours\n\n" + SHEET.replace("\n2,Zoë", "\n,,,\n2,Zoë"),
    "headings": SHEET.replace("round,player,bid,tricks", "Round #,Name,BID,Tricks taken"),
    "reversed columns": lines(lambda line: ",".join(line.split(",")[::-1])),
    "an unused column": lines(lambda line: f"{line},notes"),
    "totals and a note": SHEET + "Total,,17,19,3,1,1\nKept by Ben\n",
    "merged rounds": SHEET.replace("1,Ben", ",Ben").replace("2,Mary", ",Mary"),
    "a name in small letters": SHEET.replace("2,Ben", "2,ben"),
    "blank extras": SHEET.replace("6,0,0,0", "6,,,"),
    "a round still to play": SHEET + "3,Zoë,1,\n3,Ben,,\n",
    "xlsx": workbook("Notes", "Our game\n" + SHEET),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_same_sheet_saved_another_way_has_the_same_totals(score, content):
    assert score(content)["totals"] == TOTALS


def test_names_in_an_unknown_code_page_get_a_warning_and_the_right_totals(score):
    def warns(content):
        return any("guessed the letters" in each for each in score(content)["warnings"])

    russian = SHEET.replace("Zoë", "Оля")
    assert list(score(russian.encode("cp1251"))["totals"].values()) == list(TOTALS.values())
    assert warns(russian.encode("cp1251"))
    assert not warns(russian.encode("utf-16"))
    assert not warns(f"Café\n{SHEET.replace('Zoë', 'Zoe')}".encode("cp1252"))


def test_utf_8_is_never_taken_for_a_code_page(score):
    name = "己钓憨盔"
    sheet = (SAMPLES / "late_start.csv").read_text("utf-8").replace("Ana", name)
    assert score(sheet)["totals"][name] == 6


@pytest.mark.parametrize("end", ["", "\n"])
@pytest.mark.parametrize(
    ("name", "encoding", "read_as"),
    [
        ("Оля", "utf-8", "Оля"),
        ("李明", "utf-16-le", "李明"),
        ("Zoë", "utf-32-be", "Zoë"),
        ("Šťastný", "cp1250", "\ufffd\ufffdastný"),
    ],
)
def test_a_very_short_sheet_is_not_taken_for_another_encoding(score, name, encoding, read_as, end):
    sheet = f"round\tplayer\tbid\ttricks\n1\t{name}\t1\t2{end}"
    assert score(sheet.encode(encoding))["totals"] == {read_as: -3}


@pytest.mark.parametrize("name", ["libreoffice.ods", "libreoffice.xlsx", "libreoffice_de.csv"])
def test_a_sheet_that_libreoffice_saved(score, name):
    """With a title, merged rounds, formulas, formatted numbers, notes and a line of sums."""
    assert score((SAMPLES / name).read_bytes())["totals"] == {"Zoë": 14, "Łukasz": 12, "Оля": 23}


def edited(name, part, old, new, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / name) as sample, zipfile.ZipFile(packed, "w", method) as copy:
        assert old.encode() in sample.read(part)
        for each in sample.namelist():
            data = sample.read(each)
            copy.writestr(each, data.replace(old.encode(), new.encode()) if each == part else data)
    return packed.getvalue()


xlsx, ods = partial(edited, "libreoffice.xlsx"), partial(edited, "libreoffice.ods", "content.xml")
CELLS, END = "xl/worksheets/sheet1.xml", "</sheetData>"
LAST_CELL = '<c r="XFD99"><v>1</v></c>'


def ods_rows(down, across):
    """With a second worksheet, of that many ones."""
    return ods(
        "</table:table>",
        f'</table:table><table:table><table:table-row table:number-rows-repeated="{down}">'
        f'<table:table-cell table:number-columns-repeated="{across}"><text:p>1</text:p>'
        "</table:table-cell></table:table-row></table:table>",
    )


def test_a_comment_is_not_part_of_its_cell_and_spaces_are(score):
    comment = "<office:annotation><text:p>late</text:p></office:annotation>"
    sheet = ods("<text:p>Zoë", f"{comment}<text:p>Zoë<text:s/><text:span>B</text:span>")
    assert score(sheet)["totals"]["Zoë B"] == 14


def test_the_formatted_last_row_of_a_worksheet_is_no_row_of_scores(score):
    assert score(xlsx(CELLS, END, f'<row r="1048576"/>{END}'))["totals"]["Zoë"] == 14


def test_a_column_far_to_the_right_is_read(score):
    def apart(line):
        *needed, bonus, mad, lost = line.split(",")
        return ",".join([*needed, *[""] * 200, bonus, mad, lost])

    assert score(lines(apart))["totals"] == score(workbook(lines(apart)))["totals"] == TOTALS


def bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 11_000_000)
    return packed.getvalue()


REFUSED = {
    "Row 3: Ben's tricks in round 1 is blank": SHEET.replace("Ben,4,4", "Ben,4,"),
    "Row 2: Zoë's bid in round 1 is blank": SHEET.replace("Zoë,3,4", "Zoë,,4"),
    "Row 6: Ben's tricks in round 2 must be a whole number from 0 to 9": SHEET.replace(
        "5,6", "5,10"
    ),
    "Row 4, round 1: The tricks add up to 11": SHEET.replace("Ann,2,2", "Ann,2,3"),
    "Row 6: bid is 'five'": SHEET.replace("5,6", "five,6"),
    "Row 6: tricks is '6.5'": SHEET.replace("5,6", "5,6.5"),
    "Row 3: Ben's mad": SHEET.replace("4,0,1,0", "4,0,-1,0"),
    "Row 8: Ben already has row 6": SHEET + "2,Ben,1,1\n",
    "Round 1 has no row for Bem, who is in row 6": SHEET.replace("2,Ben", "2,Bem"),
    "Row 3: The player is blank": SHEET.replace("1,Ben", "1,"),
    "Row 8 is for round 11": SHEET + "11,Ben,1,1\n",
    "Row 4: It has more cells than the header": SHEET.replace("1,Mary Ann", "1,Ann, Mary"),
    "call it 'bonus'": SHEET.replace("bonus", "bonus points"),
    "two columns for 'bid'": SHEET.replace("mad", "Bids"),
    "Rage: round, player, bid, tricks": "round,Zoë,Ben\n1,13,-5\n",
    "no rows of scores": SHEET.splitlines()[0],
    "No round has been played": "round,player,bid,tricks\n1,A,1,\n1,B,1,\n",
    "It is empty": "",
    "larger than 1 MB": SHEET + " " * 10**6,
    "more than 5000 rows": SHEET + "x,\n" * 5000,
    "unpacks to more than 10 MB": bomb(),
    "It has more than 5000": ods_rows(10**9, 9),
    "Row 8 has more than 256 columns": SHEET + "," * 256 + "1\n",
    "Row 99 has more than 256": xlsx(CELLS, END, f'<row r="99">{LAST_CELL}</row>{END}'),
    "has more than 256 columns": ods_rows(1, 10**9),
    "more than 20 worksheets": workbook(*[""] * 20),
    "It holds far more": xlsx(CELLS, END, f"<row>{'<c/>' * 100_000}</row>{END}"),
    "holds far more": xlsx(CELLS, END, f'<row spans="{"1" * 300_000}"/>{END}'),
    "far more than": ods_rows(4900, 250),
    "is not a workbook": ods("<office:document-content", "<!DOCTYPE a><office:document-content"),
    "damaged, or is not": xlsx(CELLS, END, END, zipfile.ZIP_BZIP2),
    "or ODS file": "<?xml version='1.0'?>\n" + SHEET,
    "longer than 60 characters": SHEET.replace("Ben", "B" + "\u0315\u0300" * 30_000),
    "It is damaged": workbook(SHEET)[:2000],
    "each hold scores": workbook(SHEET, SHEET),
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "not text that we can read": b"\x89PNG\r\n\x1a\n\0\0\0\r",
    "Row 3, round 1: The cards taken and left add up to 37": (
        "round,player,taken,left\n1,A,20,1\n1,B,12,4\n"
    ),
}


@pytest.mark.parametrize(("words", "content"), REFUSED.items(), ids=REFUSED)
def test_a_sheet_that_cannot_be_added_up_says_why(score, words, content):
    assert words in score(content)


def test_fewer_tricks_than_cards_is_a_warning(score):
    result = score(SHEET.replace("5,6", "5,5"))
    assert result["totals"]["Ben"] == 9 + 15
    assert "Rows 5 to 7, round 2: The tricks add up to 8" in result["warnings"][0]
    assert score(SHEET)["warnings"] == ["Rounds 3 to 10 have no results, and so no points."]


def test_other_rules_by_name_or_file(score, tmp_path):
    assert score(SHEET, "--rules", "fundex")["totals"] == {"Zoë": 14, "Ben": 15, "Mary Ann": 25}
    (tmp_path / "ours.toml").write_text("challenge_points = 0", "utf-8")
    assert score(SHEET, "--rules", str(tmp_path / "ours.toml"))["totals"]["Mary Ann"] == 35
    assert "Did you mean 'amigo'" in score(SHEET, "--rules", "amgio")


def test_a_tie_is_broken_as_the_rules_say(score):
    sheet = "round,player,bid,tricks,bonus,cards\n1,A,0,0,0,5\n1,B,1,5,0,5\n"
    assert score(sheet, "--rules", "fundex")["totals"] == {"A": 5, "B": 5}
    assert score(sheet, "--rules", "fundex")["leaders"] == ["A"]


def test_the_plain_report(capsys):
    assert main(["score", str(SAMPLES / "own_trumps_sheet.csv")]) == 0
    report = "Own Trumps, classic rules, 3 rounds\n"
    report += "The sheet names no rules, so the classic ones were used. For others, add --rules.\n"
    report += "    48  Ben\n    40  Zoë\nWinner: Ben\n"
    assert capsys.readouterr() == (report, "")


def write_sheet(evening):
    return to_csv(sheet_rows(evening))


def reopened(evening):
    return read_sheet(find_table(write_sheet(evening)), evening.rules)


def test_a_game_written_down_scores_as_the_engine_did():
    rules = rage.Rules(sweep_doubles=True, hand_sizes=[9, 5, 2, 2, 2])
    game, bot = rage.new_game(3, 4, rules), bots.make("steady")
    evening = new_evening(game.names, rules)
    while not game.is_over:
        game = game.play(bot(game.view(game.to_act)))
        for seat in range(3 * game.round_is_over):
            cards = [p.card.action for t in game._table.now.taken_by(seat) for p in t.plays]
            row = {"bid": game.bids[seat], "tricks": game.tricks_taken[seat]}
            for column, value in (row | {n: cards.count(n) for n in ("bonus", "mad")}).items():
                evening = evening.write(Cell(game.round, seat, column), value)
    sheet = reopened(evening)
    assert check_sheet(sheet) == []
    assert tuple(sheet.evening.totals()) == game.scores


@pytest.mark.parametrize("package", [rage, own_trumps])
def test_names_stay_text_and_come_back_as_typed(package):
    for names in (["=1+1", "-2", "@home", "'Tis"], ["007", 'a;=1,"b"', "<b>Zoë</b>", "Total"]):
        evening = new_evening(names, package.Rules(), short=True)
        evening = evening.write(evening.next_blank(), 1)
        assert reopened(evening).evening == evening
    assert b'1,"\'=1+1",' in write_sheet(new_evening(["=1+1", "B"], package.Rules()))


@pytest.mark.slow
@settings(max_examples=100)
@given(
    st.sampled_from([SHEET.encode(), workbook(SHEET), (SAMPLES / "libreoffice.ods").read_bytes()]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.binary(max_size=3)), max_size=3),
    st.sampled_from([b"", b",", b'"', b"\n", b"9", b"cards"]),
)
def test_a_mangled_sheet_raises_only_our_error(data, edits, mark):
    for where, dropped, added in edits:
        at = int(where * len(data))
        data = data[:at] + added + mark + data[at + dropped :]
    try:
        table = find_table(data)
        sheet = read_sheet(table, table.game.rules())
        check_sheet(sheet)
    except InputError as error:
        assert len(str(error)) < 700
    else:
        assert len(sheet.evening.totals()) == len(sheet.evening.names)
