import csv
import io
import quopri
import textwrap
import zipfile
import zlib
from contextlib import suppress
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError
from cardkit.classroom.homework import codes
from cardkit.classroom.homework.codes import Setting, Submission, find_codes
from cardkit.classroom.homework.collecting import MOST_CODES, from_file, from_text
from cardkit.files.spreadsheets import to_xlsx

ANSWERS, CHECK_UP = ((1, 0), (), ("83/106",)), tuple((n * 40, n) for n in range(12))
ZOE = Submission(
    "Zoë", b"hw", b"qs", ANSWERS, CHECK_UP, Setting(2**64 - 1, (1, 4), True, 2, "amigo")
)
BEN = Submission("Ben", b"hw", b"qs", ((2,), (3,), ()), ())
CODE = ZOE.code


def found(text):
    return [each.submission or each.problem for each in find_codes(text)]


def quoted(text, width):
    return textwrap.indent(
        "\r\n".join(text[n : n + width] for n in range(0, len(text), width)), "> > "
    )


@pytest.mark.parametrize(
    "text",
    [
        CODE.lower(),
        f"Dear Miss, here is my code: {CODE}. Thanks, Zoe",
        f"code:{CODE}Thanks",
        textwrap.fill(CODE, 30),
        *(quoted(f"My code is {CODE} bye", width) for width in (13, 16, 17, 72)),
        quopri.encodestring(CODE.encode()).decode(),
        CODE.replace("-", "\u2013"),
        CODE.replace("-", " - "),
        CODE.replace("-", "-\u200b"),
        f"<p>{CODE[:40]}<br>{CODE[40:]}</p>",
        CODE[:6] + CODE[6:].replace("-", "").replace("0", "O").replace("1", "l"),
    ],
    ids=range(14),
)
def test_a_code_is_read_as_it_arrives(text):
    assert found(f"{text}\n{BEN.code}") == [ZOE, BEN]


def test_every_single_slip_is_named_and_spares_the_next_code():
    letters = [at for at, letter in enumerate(CODE[:-1]) if letter != "-"]
    for at in letters:
        other = "7" if CODE[at] != "7" else "8"
        for slip in (other, "", CODE[at] + other):
            *first, last = found(f"{CODE[:at]}{slip}{CODE[at + 1 :]}\nBen\t{BEN.code}")
            assert last == BEN
            assert first, (at, slip)
            assert all(isinstance(each, str) for each in first), (at, slip)


def test_a_code_that_is_cut_off_anywhere_is_named_with_its_pupil():
    for end in range(18, len(CODE) - 1):
        cut, whole = from_text(f"{CODE[:end]}\n\n{BEN.code}")
        assert (cut.where, cut.name, cut.code) == ("line 1", "Zoë", "")
        assert "cut off" in cut.problem
        assert (whole.where, whole.code) == ("line 3", BEN.code)


def test_a_later_version_is_said_to_be_one():
    assert "newer cardkit" in found(CODE.replace("CKIT2", "CKIT3"))[0]


ROWS = [
    ["Timestamp", "Paste your code", "Anything else?"],
    ["2025-03-04 09:15", textwrap.fill(CODE, 40), 'It was "easy", I think'],
    ["2025-03-04 09:16", "", BEN.code],
]


def as_csv(delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(ROWS)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize(
    "data",
    [as_csv(",", "utf-8-sig"), as_csv(";", "cp1252"), as_csv("\t", "utf-16"), to_xlsx({"A": ROWS})],
    ids=range(4),
)
def test_a_forms_export_has_its_codes_in_any_column(data):
    assert [each.code for each in from_file("form", data)] == [CODE, BEN.code]


def test_a_workbook_names_the_sheet_and_the_row():
    book = to_xlsx({"Notes": [["none"]], "7b": [*ROWS, ["", CODE[:30]]]})
    assert from_file("form.xlsx", book)[-1].where == "row 4 of form.xlsx, sheet 7b"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_of_pupils_files_is_read_past_a_bad_one():
    files = {"a/zoe.txt": CODE, "cy.xlsx": b"PK\x03\x04", "__MACOSX/._zoe.txt": "x", "b.ini": "x"}
    zoe, cy, ben = from_file("all.zip", zipped(files | {"ben.xlsx": to_xlsx({"A": [[BEN.code]]})}))
    assert (zoe.where, zoe.code, ben.code) == ("line 1 of a/zoe.txt", CODE, BEN.code)
    assert (cy.where, "damaged" in cy.problem) == ("cy.xlsx", True)


def test_a_document_or_a_picture_is_named_and_not_said_to_have_no_code():
    document = zipped({"word/document.xml": CODE})
    _, *unread = from_file("all.zip", zipped({"a.txt": CODE, "b.docx": document, "c.PNG": "x"}))
    assert [each.where for each in unread if "paste" in each.problem] == ["b.docx", "c.PNG"]
    with pytest.raises(InputError, match="Open it, and paste its code"):
        from_file("b.docx", document)


def test_a_mail_gives_each_code_once_from_its_text_its_html_and_its_files():
    mail = EmailMessage()
    mail.set_content(f"Grüße! {CODE}", cte="quoted-printable")
    mail.add_alternative(f"<p>{CODE}</p>", subtype="html", cte="base64")
    mail.add_attachment(BEN.code.encode(), "application", "octet-stream", filename="ben.txt")
    assert [each.code for each in from_file("Cards.EML", bytes(mail))] == [CODE, BEN.code]


@pytest.mark.parametrize(
    "header",
    ["Content-Disposition: inline; filename*=u\0''b.txt", "From: " + "(" * 2000],
    ids=[0, 1],
)
def test_a_mail_with_a_broken_header_is_marked_or_called_damaged(header):
    try:
        assert from_file("a.eml", f"{header}\n\n{CODE}".encode())[0].code == CODE
    except InputError as error:
        assert "damaged" in str(error)


def test_a_row_says_who_sent_it_by_its_address_or_its_name_columns():
    head = ["Id", "Email", "First name", "Surname", "Your name and code"]
    rows = [["1", "z@a.example", "Zoë", "A", CODE], ["2", "anonymous", "Ben", "B", BEN.code]]
    found = from_file("form.xlsx", to_xlsx({"A": [head, *rows, [], ["3", "", "Cy"]]}))
    assert [(each.sender, each.problem) for each in found] == [
        ("z@a.example", ""),
        ("Ben B", ""),
        ("Cy", "has no code"),
    ]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "no code"),
        (b"name,score\nZoe,3", "no code"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"x" * 1_000_001, "larger than 1 MB"),
        (f"{BEN.code}\n".encode() * (MOST_CODES + 1), "more than 300"),
        (b"CKIT1-" * 160_000, "more than 300"),
        (b"C" + b" " * 999_000, "no code"),
        (b"AAAAA-" * 160_000, "no code"),
        (zipped({"a.txt": " " * 1_000_001}), "unpacks to more than 1 MB"),
        (zipped({"a.txt": CODE}, zipfile.ZIP_BZIP2), "Unpack it"),
        (zipped({"desktop.ini": "x"}), "no code"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_marked_says_why(data, says):
    with pytest.raises(InputError, match=says):
        from_file("form", data)


STEPS = st.lists(st.integers(0, 5000) | st.text("0123456789/.%-", max_size=20), max_size=4)
NAMES = st.text(st.characters(categories=["L", "N", "S"]), min_size=1, max_size=12)


@given(
    NAMES, st.lists(STEPS.map(tuple), max_size=9), st.lists(st.tuples(*[st.integers(0, 999)] * 2))
)
def test_any_submission_reads_back(name, answers, check_up):
    work = Submission(codes.read_name(name), b"ab", b"cd", tuple(answers), tuple(check_up))
    assert found(work.code) == [work]


@settings(max_examples=300)
@given(st.binary(max_size=60), st.sampled_from([1, 2]))
def test_any_bytes_under_a_sound_checksum_are_read_or_named(body, version):
    data = bytes([len(body)]) + body
    data += zlib.crc32(data, version - 1).to_bytes(4)
    letters = codes.base64.b32encode(data).decode().rstrip("=")
    (entry,) = from_text(f"CKIT{version}-" + letters.translate(codes._WRITTEN))
    assert entry.code or entry.problem == "is damaged"


@given(
    st.lists(
        st.text(max_size=9) | st.sampled_from(["CKIT1-", CODE[:20], CODE[20:], "\u017f", "\u212a"])
    )
)
def test_any_text_is_read_or_refused(pieces):
    with suppress(InputError):
        assert all(entry.code or entry.problem for entry in from_text("".join(pieces)))
