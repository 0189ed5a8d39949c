import random
import re
from pathlib import Path

import ipywidgets
import pytest
import traitlets

from cardkit import InputError, lab, own_trumps, rage
from cardkit.files.box import choose_rules
from cardkit.widgets import Referee, ScorePad
from tests.clicking import (
    announced,
    click,
    come_back,
    control,
    from_browser,
    html,
    labels,
    shown,
    synced,
    text,
    upload,
)

SAMPLES = Path(__file__).with_name("samples")


def started(*names, game=rage, length="Full game: 10 rounds"):
    pad = ScorePad(game)
    boxes = [each for each in shown(pad) if isinstance(each, ipywidgets.Text)]
    for box, name in zip(boxes, names, strict=False):
        box.value = name
    click(pad, length)
    return pad


def test_it_asks_in_turn_and_keeps_the_running_score():
    pad = started("<b>Zoë</b>", "Ben")
    assert "Ben deals 10 cards each. <b>Zoë</b> goes first. What does <b>Zoë</b> bid?" in text(pad)
    click(pad, "3", "6", "4", "6", "+ Bonus", "<b>Zoë</b>")
    assert text(pad).startswith("<b>Zoë</b> 4 Ben 16 , in the lead Round 2 of 10")
    assert "<b>Zoë</b> deals 9 cards each. Ben goes first. What does Ben bid?" in text(pad)


def test_totals_and_rows_follow_the_sheet_and_are_seen_together():
    pad, label, seen = started("Zoë", "Ben", "Cy"), ipywidgets.Label(), []
    traitlets.dlink((pad, "totals"), (label, "value"), str)
    pad.observe(lambda change: seen.append((change.new, len(pad.rows))), "totals")
    click(pad, "Zoë sits this one out", "3", "7", "3", "7")
    assert label.value == "{'Zoë': 0, 'Ben': 13, 'Cy': 17}"
    assert ScorePad(rage).rows == pad.rows
    with pytest.raises(InputError, match="can be read, but not set"):
        pad.totals = {}
    click(pad, "Undo", "New evening")
    assert seen == [
        ({"Zoë": 0, "Ben": 13, "Cy": 17}, 2),
        ({"Zoë": 0, "Ben": 0, "Cy": 0}, 0),
        ({}, 0),
    ]


def test_its_rows_are_those_of_the_same_round_on_the_engine():
    game = rage.position(hands=["R7", "G9"], trump="G5", bids=[0, 1]).play("R7", "G9")
    pad = started("Ada", "Ben", game=rage.Rules(hand_sizes=[1]), length="Full game: 1 round")
    click(pad, "0", "1", "0", "1")
    for ours, theirs in zip(pad.rows, lab.rows(game, by="round"), strict=True):
        assert ours | {"trumps": theirs["trumps"]} == theirs | {"challenges": 0}


@pytest.mark.parametrize("label", ["3", "Zoë sits this one out"])
def test_a_tap_that_arrives_twice_or_late_never_reaches_the_next_player(label):
    pad = started("Zoë", "Ben", "Cy")
    surface = pad.children[0]
    (act,) = re.findall(f'data-act="([^"]*)"[^>]*>{label}<', html(pad))
    first = synced(surface, "_frame")["serial"]
    for serial in (first, first, first + 1):
        from_browser(surface, {"act": act, "serial": serial, "repeat": False})
        assert "Round 1, Ben: blank" in labels(pad)
        assert announced(pad) == "Round 1 of 10. What does Ben bid?"


def test_a_drawer_closes_when_another_tab_has_gone_on_to_another_evening():
    first, second = started("Zoë", "Ben"), ScorePad(rage)
    click(second, "Names and starting totals")
    click(first, "New evening")
    control(first, "Player 1").value = "Cy"
    click(first, "Full game: 10 rounds")
    click(second, "Use these")
    assert text(second).index("changed in another tab") < text(second).index("Referee")
    assert second.totals == {"Cy": 0, "Ben": 0}


def test_a_round_that_cannot_be_does_not_count_until_it_is_corrected():
    pad = started("Zoë", "Ben")
    click(pad, "3", "6", "5", "6")
    assert text(pad).startswith("Zoë 0 Ben 0")
    assert text(pad).index("The tricks add up to 11") < text(pad).index("What does Ben bid?")
    click(pad, "Undo", "5")
    assert text(pad).startswith("Zoë 0 , in the lead Ben 0 , in the lead")
    click(pad, "Round 1, Zoë: bid 3, tricks 5, 0 points", "5", "Done")
    assert text(pad).startswith("Zoë 15")


def test_a_doubt_about_one_player_names_them():
    pad = started("Mum", "Dad", "Zoë")
    click(pad, "Mum sits this one out", "9", "0", "+ Bonus", "Zoë", "10", "0")
    assert "Round 1: Zoë took no trick, so cannot have taken a Bonus." in text(pad)


def test_a_short_game_of_own_trumps_names_its_winner():
    pad = started("Zoë", "Ben", game=own_trumps, length="Short game: 1 round")
    click(pad, "20 to 29", "20", "1", "10 to 19", "12", "3")
    assert "Zoë wins with 19 points" in text(pad)


def test_many_numbers_come_ten_at_a_time_and_a_correction_opens_at_its_own():
    pad = started("Zoë", "Ben", game=own_trumps, length="Short game: 1 round")
    click(pad, "30 to 36")
    assert [each for each in labels(pad) if each.isdigit()] == [*map(str, range(30, 37))]
    click(pad, "31", "0", "Round 1, Zoë: taken 31, left 0", "32", "Done")
    assert "Round 1, Zoë: taken 32, left 0" in labels(pad)


def test_one_who_sits_a_round_out_has_not_left():
    click(pad := started("Zoë", "Ben", "Cy"), "Zoë sits this one out")
    assert text(pad).startswith("Zoë 0 sits out Ben 0 Cy 0")


def test_the_referees_own_page_takes_the_names_of_the_evening_under_way():
    referee, trick = Referee(rage), ("Green", "Red", "red 7", "red 12")
    pad = started("Zoë", "Ben", "Cy")
    come_back(referee)
    click(referee, "Cy", *trick)
    assert "Zoë takes it with red 12." in text(referee)
    click(referee, "Start again", "Other players", *trick)
    assert "Player 2 takes it" in text(referee)
    click(pad, "New evening")
    click(referee, "Start again")
    assert "Zoë" not in labels(referee)


def test_it_needs_enough_different_names():
    assert "Add at least 2 players." in text(started("Zoë"))
    assert "Two players are called 'Zoë'" in text(started("Zoë", "Zoë"))


@pytest.mark.parametrize("other", ["mary zoë", "Mary  Zoë", "Mary Zoe\u0308"])
def test_a_name_that_is_only_typed_differently_is_refused_wherever_it_is_entered(other):
    assert "are one name" in text(started("Mary Zoë", other))
    pad = started("Mary Zoë", "Ben")
    click(pad, "Someone joins or leaves")
    control(pad, "Someone joins").value = other
    click(pad, "Add this player")
    assert "are one name" in text(pad)
    click(pad, "Back to the scores", "Names and starting totals")
    control(pad, "Player 2").value = other
    click(pad, "Use these")
    assert "are one name" in text(pad)


def test_a_latecomer_starts_on_a_total():
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3", "7", "Someone joins or leaves")
    control(pad, "Someone joins").value, control(pad, "Starts on").value = "Cy", 10**9
    click(pad, "Add this player")
    assert "A starting total must be" in text(pad)
    control(pad, "Starts on").value = 13
    click(pad, "Add this player", *["3"] * 6)
    assert text(ScorePad(rage)).startswith("Zoë 26 Ben 30 , in the lead Cy 26")
    assert "Cy started on 13." in text(pad)
    click(pad, "Names and starting totals")
    control(pad, "Cy starts on").value = 3
    click(pad, "Use these")
    assert text(pad).startswith("Zoë 26 Ben 30 , in the lead Cy 16")


def test_it_follows_the_familys_box():
    choose_rules(rage.Rules.preset("fundex"))
    pad = started("Zoë", "Ben")
    click(pad, "0", "1", "0", "10")
    assert text(pad).startswith("Zoë 5 Ben 10")


def test_it_survives_a_restart_and_two_tabs_share_one_sheet():
    first = started("Zoë", "Ben")
    second = ScorePad(rage)
    click(first, "3", "7")
    click(second, "4")
    assert "changed in another tab" in text(second)
    click(second, "4")
    assert "Round 1, Zoë: bid 3, tricks 4" in labels(ScorePad(rage))
    click(first, "Undo")
    assert "Round 1, Ben: bid 7" in labels(first)
    click(first, "New evening", "Full game: 10 rounds")
    click(second, "6")
    assert "Round 1, Ben: blank" in labels(second)


def test_a_tab_that_is_returned_to_catches_up():
    first = started("Zoë", "Ben")
    second = ScorePad(rage)
    click(first, "3")
    come_back(second)
    assert "What does Ben bid?" in text(second)
    assert text(second).startswith("Zoë 0 bid 3 Ben 0 Round 1 of 10")
    assert "Bids add up to 3." in text(second)


def test_a_name_is_corrected_and_the_scores_stay():
    pad = started("Zeo", "Ben")
    click(pad, "3", "7", "3", "7", "Names and starting totals")
    zoe, _ = (each for each in shown(pad) if isinstance(each, ipywidgets.Text))
    zoe.value = "Ben"
    click(pad, "Use these")
    assert "Two players are called 'Ben'" in text(pad)
    zoe.value = "Zoë"
    click(pad, "Use these")
    assert text(ScorePad(rage)).startswith("Zoë 13 Ben 17")


def test_the_end_names_every_round_that_does_not_add_up():
    pad = ScorePad(own_trumps)
    rows = "".join(f"{round},{name},{10 * round},0\n" for round in (1, 2, 3) for name in "AB")
    upload(pad, "ours.csv", f"round,player,taken,left\n{rows}".encode())
    assert "Correct rounds 2 and 3 to find the winner" in text(pad)


def test_a_rule_set_in_place_of_the_game_is_followed():
    pad = started("Zoë", "Ben", game=rage.Rules(hand_sizes=[2]), length="Full game: 1 round")
    assert "Ben deals 2 cards each" in text(pad)


def test_a_sheet_is_opened_and_rescored_under_other_rules():
    pad = ScorePad(rage)
    upload(pad, "ours.csv", (SAMPLES / "own_trumps_sheet.csv").read_bytes())
    assert "ours.csv: It is a sheet for Own Trumps" in text(pad)
    upload(pad, "ours.csv", (SAMPLES / "rage_sheet.csv").read_bytes())
    click(pad, "Other rules")
    next(each for each in shown(pad) if isinstance(each, ipywidgets.Dropdown)).value = "fundex"
    assert "Zoë 14 14 Ben 10 15 Mary Ann leads: 25 leads: 25" in text(pad)
    click(pad, "Score with these rules")
    assert text(ScorePad(rage)).startswith("Zoë 14 Ben 15")


def test_it_opens_the_referee():
    pad = started("Zoë", "Ben")
    click(pad, "Referee")
    assert "Who takes the trick?" in text(pad)


def test_a_new_evening_follows_a_box_that_was_chosen_since():
    pad = started("Zoë", "Ben")
    click(pad, "1")
    choose_rules(rage.Rules.preset("fundex"))
    click(pad, "New evening", "Full game: 10 rounds", "1")
    assert "Fundex rules" in text(pad)
    click(pad, "New evening")
    choose_rules(rage.Rules())
    click(pad, "Full game: 10 rounds", "New evening")
    assert control(pad, "Rules").value == "classic"
    click(pad, "As last time: Fundex rules", "Full game: 10 rounds")
    assert "Fundex rules" in text(pad)


def test_a_damaged_box_is_said_before_the_evening_starts(cardkit_home):
    (cardkit_home / "box.json").write_bytes(b"{")
    assert "may not be those of your box" in text(ScorePad(rage))


def test_one_pad_serves_both_games_and_reopens_at_the_one_in_play():
    pad = ScorePad()
    control(pad, "Player 1").value, control(pad, "Player 2").value = "Zoë", "Ben"
    click(pad, "Own Trumps", "Full game: 3 rounds", "20 to 29", "20")
    assert "How many are left in Zoë's hand?" in text(ScorePad())
    upload(pad, "ours.csv", (SAMPLES / "rage_sheet.csv").read_bytes())
    assert text(ScorePad()).startswith("Zoë 14 Ben 10")
    assert "Own Trumps evening: Zoë 0, Ben 0" in text(ScorePad(own_trumps))


def test_an_extra_goes_to_the_player_who_is_named_also_after_the_last_number():
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3", "7", "+ Mad")
    assert "Who took a Mad in round 1?" in text(pad)
    click(pad, "Ben")
    assert "7 / 7 Mad -5 +12" in text(pad)
    click(pad, "Round 1, Ben: bid 7, tricks 7, mad 1, +12 points", "Fewer Mad cards for Ben")
    assert text(pad).startswith("Zoë 13 Ben 17")


def test_someone_who_went_home_scores_nothing_and_is_not_dealt_to():
    pad = started(
        "Zoë", "Ben", "Cy", game=rage.Rules(hand_sizes=[2, 1, 1]), length="Full game: 3 rounds"
    )
    click(pad, "1", "0", "1", "0", "1", "1", "Someone joins or leaves", "Ben Leaves")
    click(pad, "Back to the scores")
    assert "Zoë deals 1 card each. Cy goes first." in text(pad)
    click(pad, "0", "1", "0", "1")
    assert "Cy deals 1 card each. Zoë goes first." in text(pad)
    click(pad, "0", "0", "0", "1")
    assert text(ScorePad(rage)).startswith("Zoë 16 Ben -4 has left Cy 17 , in the lead Cy wins")


def test_a_round_is_sat_out_with_one_tap_and_that_can_be_undone():
    pad = started("Zoë", "Ben", "Cy")
    click(pad, "Zoë sits this one out")
    assert "What does Ben bid?" in text(pad)
    click(pad, "Ben sits this one out")
    assert "Round 1 needs two players" in text(pad)
    click(pad, "Undo", "3", "3", "4", "3", "3", "4", "Round 1, Cy: bid 4, tricks 4, +14 points")
    click(pad, "Cy sits this one out")
    assert text(pad).startswith("Zoë 13 , in the lead Ben 13 , in the lead Cy 0")
    click(pad, "Undo")
    assert text(pad).startswith("Zoë 13 Ben 13 Cy 14")


def test_a_latecomer_takes_a_seat_and_changes_the_deal():
    pad = started("Zoë", "Ben", game=own_trumps, length="Full game: 3 rounds")
    click(
        pad,
        "20 to 29",
        "20",
        "1",
        "10 to 19",
        "12",
        "3",
        "Someone joins or leaves",
        "Add this player",
    )
    assert "A name is blank" in text(pad)
    control(pad, "Someone joins").value, control(pad, "On the left of").value = "Cy", "Zoë"
    click(pad, "Add this player")
    assert text(pad).startswith("Zoë 19 , in the lead Cy 0 Ben 9")
    assert "Cy plays from round 2." in text(pad)
    assert "Zoë deals 12 cards each. Cy goes first." in text(pad)


@pytest.mark.parametrize(
    ("rules", "taps", "totals"),
    [
        (
            rage.Rules(scoring="cards * players if made else -off"),
            "2, 7, 2, 8",
            "Zoë 20 , in the lead Ben -1",
        ),
        (
            own_trumps.Rules(scoring="taken - players * left"),
            "20 to 29, 20, 1, 10 to 19, 12, 3",
            "Zoë 18 , in the lead Ben 6",
        ),
    ],
)
def test_the_pad_scores_by_a_formula(rules, taps, totals):
    rounds = 10 if isinstance(rules, rage.Rules) else 3
    click(
        started("Zoë", "Ben", game=rules, length=f"Full game: {rounds} rounds"), *taps.split(", ")
    )
    assert text(ScorePad()).startswith(totals)


def test_a_round_that_a_formula_cannot_score_says_so():
    pad = ScorePad(rage.Rules(scoring="tricks // (cards - 11)"))
    upload(pad, "ours.csv", b"round,player,bid,tricks,cards\n1,A,1,1,11\n1,B,1,10,11\n")
    assert "It does not count until you correct it" in text(pad)


def test_the_pad_asks_what_a_column_holds():
    pad = ScorePad(rage)
    sheet = "Manche;Joueur;Pari;Plis;Âge;Prime\n1;Ivy;4;4;9;1\n1;Max;5;6;41;0\n"
    upload(pad, "soir.csv", sheet.encode())
    assert "What is in the column “Manche”? In soir.csv it starts: 1, 1" in text(pad)
    click(pad, "The round", "Bid", "Undo", "The player", "Bid", "Tricks", "Something else")
    click(pad, "Bonus cards")
    assert text(pad).startswith("Ivy 19 , in the lead Max 1")


def test_another_game_can_be_chosen_while_the_pad_asks_about_columns():
    upload(pad := ScorePad(), "soir.csv", b"round;player;Pris;Reste\n1;Ivy;20;1\n1;Max;12;3\n")
    click(pad, "Bid", "Own Trumps", "Taken", "Left")
    assert pad.totals == {"Ivy": 19, "Max": 9}


def test_a_sheet_that_names_no_rules_says_which_were_used_until_that_is_answered():
    choose_rules(rage.Rules.preset("fundex"))
    pad = ScorePad(rage)
    upload(pad, "ours.csv", (SAMPLES / "rage_sheet.csv").read_bytes())
    click(pad, "1")
    assert "names no rules, so it is scored by Fundex rules" in text(pad)
    click(pad, "That is right")
    assert "names no rules" not in text(pad)
    upload(pad, "ours.xlsx", (SAMPLES / "export_v2.xlsx").read_bytes())
    assert text(pad).startswith("Zoë 17")
    assert "names no rules" not in text(pad)


def test_one_point_is_read_out_as_one():
    choose_rules(rage.Rules(miss_points=0))
    pad = started("Zoë", "Ben", length="Short game: 5 rounds")
    click(pad, "0", "0", "1", "4")
    assert "Round 1, Zoë: bid 0, tricks 1, +1 point" in labels(pad)


def test_its_referee_calls_the_players_by_name():
    pad = started("Zoë", "Ben", "Cy")
    click(pad, "Referee", "Cy", "Green", "Red", "red 3", "red 9", "red 5")
    assert "Zoë takes it with red 9." in text(pad)
    assert "That is a full table of 3." in text(pad)
    pad = started("Zoë", "Ben", "Cy", game=own_trumps, length="Full game: 3 rounds")
    click(pad, "Referee", "Zoë", "Green", "Orange", "orange 8", "Blue", "I passed")
    assert "Cy takes the stack." in text(pad)


def test_one_tap_says_who_can_still_win():
    pad = ScorePad(rage)
    upload(pad, "ours.csv", (SAMPLES / "export_v2.csv").read_bytes())
    click(pad, "Can I still win?")
    assert "After round 2, with 3 rounds to go" in text(pad)
    assert "The chance of winning, round by round" in text(pad)
    click(pad, "Back to the scores")
    assert "Round 3 of 5" in text(pad)


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_taps_breaks_the_pad(seed):
    chance, pad = (
        random.Random(seed),
        started("Zoë", "Ben", "Cy", game=None, length="Short game: 5 rounds"),
    )
    for step in range(80):
        slow = ("Can I still win?", "How it went", "Change an option", "Save for Excel")
        offered = [each for each in labels(pad) if each not in slow]
        label = chance.choice(offered[:3] if step % 2 else offered)
        if label == "Add this player":
            control(pad, "Someone joins").value = f"Guest {step}"
        click(pad, label)
    assert "is damaged" not in text(ScorePad())
