"""Links, codes and sheets, mangled inside their wrappings: only our own error comes out."""

import io
import json
import random
import re
import zipfile
from pathlib import Path

import pytest

from cardkit import InputError, rage
from cardkit.classroom.homework.collecting import from_text
from cardkit.classroom.links import Link, read_link
from cardkit.game_night.score_pad.sheet_reader import check_sheet, read_sheet
from cardkit.game_night.score_pad.sheet_table import find_table
from cardkit.play.sandbox.codes import from_code
from tests.caps import needs_caps, run_capped
from tests.learn.test_sandbox_links import packed, unpacked

TESTS = Path(__file__).parent
SHEETS = sorted(p for p in (TESTS / "game_night/samples").iterdir() if p.suffix != ".json")
LINK = b"game=rage&deal=4711&players=3&rules=fundex&hand_sizes=3.2.1&scoring=bid-off&lessons=1.2"
JUNK = [b"", b"0", b"-1", b"1.5", b"1e999", b"9" * 9, b"9" * 5000, b"null", b"?", "²é".encode()]


def mangled(data, luck):
    """With a word or two replaced by junk or by another of its words, or with a piece cut out."""
    for _ in range(luck.randint(1, 2)):
        words = list(re.finditer(rb"\d+" if luck.random() < 0.4 else rb"\w+|.", data))
        if words:
            start, end = luck.choice(words).span()
            end += luck.choice([0, 0, 0, 20])
            data = (
                data[:start] + luck.choice([luck.choice(JUNK), luck.choice(words)[0]]) + data[end:]
            )
    return data


def link(luck):
    read_link(mangled(LINK, luck).decode(errors="replace"), Link(rage.Rules()))


def position(luck):
    sample = (TESTS / "learn/position_codes_v1.json").read_text(encoding="utf-8")
    code = luck.choice(re.findall(r"v1-[\w-]+z", sample))
    from_code(packed(mangled(json.dumps(unpacked(code)).encode(), luck)))


def hand_in(luck):
    codes = (TESTS / "classroom/samples/codes_v1.txt").read_bytes()
    for entry in from_text(mangled(codes, luck).decode(errors="replace")):
        if entry.problem:
            raise InputError(entry.problem)


def sheet(luck):
    path = luck.choice(SHEETS)
    if path.suffix == ".csv":
        data = mangled(path.read_bytes(), luck)
    else:
        with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
            parts = [n for n in old.namelist() if re.search("sheet|content|book|String|style", n)]
            target = luck.choice(parts)
            for name in old.namelist():
                part = old.read(name)
                new.writestr(name, mangled(part, luck) if name == target else part)
        data = copy.getvalue()
    table = find_table(data)
    check_sheet(read_sheet(table, table.notes.rules or table.game.rules()))


def fuzz(reader, tries):
    """How many of the inputs were refused."""
    refused = 0
    for seed in range(tries):
        try:
            reader(random.Random(seed))
        except InputError:
            refused += 1
    return refused


@pytest.mark.slow
@needs_caps
@pytest.mark.parametrize("reader", ["link", "position", "hand_in", "sheet"])
def test_only_our_own_error_comes_out(reader):
    refused = run_capped(f"from tests.test_fuzzed_readers import *; print(fuzz({reader}, 1000))")
    assert 0 < int(refused) < 1000
