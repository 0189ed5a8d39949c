"""Rule sets as TOML: what we write, what people type, and what must be refused."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import InputError, own_trumps, rage
from cardkit.files.rule_sets import (
    LARGEST,
    load_rules,
    parse_rules,
    read_rule_set,
    rules_text,
    save_rules,
)

SAMPLE = Path(__file__).parent / "samples" / "rules_v1.toml"
IN_SAMPLE = rage.Rules.preset("fundex").replace(
    hand_sizes=[3, 2, 1], bids="hidden", sweep_doubles=True
)


def test_a_version_1_file_still_loads_and_is_what_we_write():
    assert load_rules(SAMPLE) == IN_SAMPLE
    assert rules_text(IN_SAMPLE) == SAMPLE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "rules", [rage.Rules(), rage.Rules.preset("amigo"), own_trumps.Rules(after_pass="any")]
)
def test_rules_come_back_as_they_were_saved(rules, tmp_path):
    save_rules(rules, tmp_path / "ours.toml")
    assert load_rules(tmp_path / "ours.toml") == rules


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("miss_points = 0", rage.Rules(miss_points=0)),
        ("miss_points\xa0=\xa00", rage.Rules(miss_points=0)),
        ("[rules]\nfree_pass = true", own_trumps.Rules(free_pass=True)),
        ('game = "Own Trumps"', own_trumps.Rules()),
        ('preset = "Amigo"\nbids = "hidden"', rage.Rules.preset("amigo").replace(bids="hidden")),
    ],
)
def test_a_typed_file_needs_only_what_it_changes(typed, rules):
    assert parse_rules(typed.encode()) == rules


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_editor_may_have_saved_it(encoding, newline):
    text = f"# Zoë's rules\n{SAMPLE.read_text(encoding='utf-8')}".replace("\n", newline)
    assert parse_rules(text.encode(encoding)) == IN_SAMPLE


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "It is empty"),
        ("mis_points = 0", "Did you mean 'miss_points'"),
        ("miss_points = 5", "Did you mean -5"),
        ("bids = hidden", "line 1"),
        ("sweep_doubles = True", "small letters"),
        ("version = 2\nsome_new_option = 1", "newer cardkit"),
        ('format = "cardkit-game"', "not 'cardkit-rules'"),
        ('game = "rag"', "Did you mean 'rage'"),
        ("game = 3", "no game 3"),
        ("version = 1", "which game"),
        ("rules = 3", "must be a heading"),
        ("miss_points = 0\n[rules]\nmiss_points = -1", "set twice"),
        pytest.param("x = " + "[" * 5000, "not TOML", id="deep"),
        pytest.param("miss_points = " + "9" * 5000, "not TOML", id="long number"),
        pytest.param("a" + ".a" * 30_000 + " = 1", "Line 1 has more than 50 dots", id="long key"),
        pytest.param(f"hand_sizes = [[0x{'f' * 5000}]]", "not a huge list", id="long hex"),
        pytest.param("#" * (LARGEST + 1), "larger than 64 kB", id="large"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(typed, message):
    with pytest.raises(InputError, match=f"^ours.toml: .*{message}"):
        parse_rules(typed.encode(), source="ours.toml")


def test_another_games_file_is_refused():
    with pytest.raises(InputError, match="rules for Rage, not for Own Trumps"):
        load_rules(SAMPLE, own_trumps)


def test_a_name_is_a_preset_or_a_file():
    assert read_rule_set("Fundex", rage) == rage.Rules.preset("fundex")
    assert read_rule_set(str(SAMPLE), rage) == IN_SAMPLE
    with pytest.raises(InputError, match="Did you mean 'fundex'"):
        read_rule_set("fundx", rage)


def test_a_path_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(InputError, match="There is no such file"):
        load_rules(tmp_path / "none.toml")
    with pytest.raises(InputError, match="There is no folder"):
        save_rules(rage.Rules(), tmp_path / "no" / "folder.toml")
    with pytest.raises(InputError, match="Expected a rule set"):
        save_rules("ours.toml", rage.Rules())


@given(st.integers(0, 600), st.integers(0, 20), st.binary(max_size=8))
def test_a_damaged_file_raises_only_our_own_error(at, cut, added):
    data = SAMPLE.read_bytes()
    with suppress(InputError):
        assert isinstance(parse_rules(data[:at] + added + data[at + cut :]), rage.Rules)
