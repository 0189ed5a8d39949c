"""The house-rule lab, for an explorer and as a lesson."""

import json
import re
import shutil
from pathlib import Path

import pytest

from cardkit import lab, own_trumps, rage
from cardkit.classroom.house_rule.trial import CharacterContest, short_contest, short_game
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import my_rules
from cardkit.play.match.kept_games import KeptGames
from cardkit.widgets.classroom import HouseRuleTest
from cardkit.widgets.labs import HouseRules, ScoreExplorer
from scripts.refresh_notebooks import NOTEBOOKS
from tests.clicking import (
    announced,
    click,
    control,
    downloaded,
    html,
    labels,
    settle,
    text,
    tick,
    upload,
)
from tests.explore.controls import choose, front_door

SHORT = rage.Rules(hand_sizes=[4, 3, 2, 1])
FREE_MISS = SHORT.replace(miss_points=0)


def answer(original, changed, games=100, **more):
    settle(panel := HouseRules(original, changed, games=games, guess=False, **more))
    verdicts = text(panel)
    click(panel, "All the figures")
    return f"{verdicts} {text(panel)}"


def bid(panel):
    """Bid 0 at the table that the lab has opened."""
    settle(panel)
    click(panel, "0")
    settle(panel)


def test_its_figures_are_those_of_compare():
    settle(panel := HouseRules(SHORT, FREE_MISS, games=100, guess=False))
    click(panel, "All the figures")
    said, found = text(panel), lab.compare(SHORT, FREE_MISS, ["shrewd"] * 4, 100)
    assert str(panel.result.winner_changes) == str(found.winner_changes)
    assert str(panel.result.measures["Bids made"].changed) == str(
        found.measures["Bids made"].changed
    )
    assert f"The winner changes in {found.winner_changes}" in said
    assert panel.result.measures == found.measures
    for label, each in found.measures.items():
        assert f"{label} {each.original} {each.changed} {each.difference}" in said


def test_a_rich_made_0_makes_everyone_bid_it_and_lets_a_dull_plan_keep_up():
    said = answer(SHORT, SHORT.replace(zero_bid_points=100), 200)
    assert "“Average bid” goes down" in said
    assert re.search(r"keep up with good players\? Yes .* It is to always bid 0\.", said)


def test_a_rule_that_pays_for_bidding_1_is_called_gamed():
    said = answer(
        SHORT, SHORT.replace(scoring="20 if bid = 1 else (10 + bid if made else -off)"), 200
    )
    assert re.search(r"keep up with good players\? Yes .* It is to always bid 1\.", said)
    assert "Does skill pay? Yes" not in said


def test_bigger_numbers_alone_do_not_make_a_game_less_close():
    plain = SHORT.replace(bonus_cards=0, mad_cards=0, scoring="10 + bid if made else -off")
    said = answer(plain, plain.replace(scoring="100 + 10 * bid if made else -10 * off"))
    assert re.search(r"last rounds matter\? [\w ]+ Usual (\d+%) Yours \1", said)
    assert "The winner changes in 0.0%" in said


def test_the_first_verdicts_are_early_and_the_last_are_those_of_a_sweep():
    rules = SHORT.replace(scoring="tricks - bid")
    panel = HouseRules(SHORT, rules, games=100, guess=False)
    assert panel.result.games < 20
    assert "So far" in text(panel)
    assert "too early to be sure" in text(panel)
    assert announced(panel).count("?") == 0
    settle(panel)
    assert not re.search("So far|too early|Every measure", text(panel))
    assert html(panel).count("ck-verdict-bars") == 3
    assert "It is to always bid 0." in announced(panel)
    swept = lab.sweep({"ours": rules}, players=4, games=100)["ours"]
    assert panel.result.verdicts == swept.verdicts
    for verdict in swept.verdicts.values():
        assert f"Yours {verdict.found.value:.0%} Games won" in text(panel)
    click(panel, "All the figures")
    assert all(str(verdict) in text(panel) for verdict in swept.verdicts.values())


def test_the_front_door_opens_on_a_formula_and_its_verdicts():
    panel = front_door()
    assert control(panel, "Formula").value == panel.rules.scoring != ""
    assert "Does skill pay?" in text(panel)


def test_a_panel_has_one_set_of_names_for_its_bots():
    assert not re.search("Careful|Zero|Greedy|Lucky", answer(SHORT, FREE_MISS))
    click(lesson := HouseRuleTest(rage, link="7"), "Zero", "Test it")
    said = text(lesson)
    click(lesson, "All the figures")
    assert "players like Careful" in text(lesson)
    assert "shrewd" not in said + text(lesson)


@pytest.mark.parametrize("kind", [HouseRules, HouseRuleTest])
def test_a_faulty_formula_cannot_be_tested(kind):
    panel = kind(rage)
    if kind is HouseRuleTest:
        click(panel, "Zero", "Test it")
    choose(panel, "Scoring", "Squares")
    good = control(panel, "Formula").value
    choose(panel, "Formula", "10 + bid if mad else 0")
    assert "Did you mean 'made'?" in text(panel)
    assert not any(label.startswith("Test it") for label in labels(panel))
    choose(panel, "Formula", good)
    assert "Test it" in labels(panel)


def test_points_that_a_formula_replaces_are_not_in_the_log_or_a_kept_rule_s_title():
    lesson = HouseRuleTest(rage, link="7")
    click(lesson, "Points for a made 0: lower", "Zero")
    choose(lesson, "Scoring", "Squares")
    click(lesson, "Test it")
    settle(lesson)
    assert "Scoring formula: 10 + bid" in text(lesson)
    assert "Points for a made 0" not in text(lesson)
    choose(panel := HouseRules(SHORT, FREE_MISS, guess=False), "Scoring", "Squares")
    click(panel, "Your kept rules")
    assert "House rule for Rage" in text(panel)
    assert "missed bid" not in text(panel)


def test_steady_is_said_not_to_adapt():
    said = answer(SHORT, SHORT.replace(zero_bid_points=100), bots="steady")
    assert "“Average bid” stays at" in said
    assert "does not adapt to the scoring" in said


def test_rules_that_deal_other_cards_are_said_to():
    said = answer(SHORT, SHORT.replace(max_players=3, hand_sizes=[2]))
    assert "Does skill pay?" in said
    assert "luck of a new deal" in said


def test_the_table_follows_the_rules_and_a_bad_option_is_a_message():
    panel = HouseRules(rage, players=2, games=100)
    assert "These are the usual rules" in text(panel)
    choose(panel, "Your rules", "amigo")
    assert "Test it again" in text(panel)
    click(panel, "Test it", "All the figures")
    assert "between 3 shrewd bots" in text(panel)
    click(panel, "Back to the verdicts", "Change an option")
    choose(panel, "Points for a missed bid", 5)
    assert "Did you mean -5?" in text(panel)
    assert "Test it" not in labels(panel)


def test_one_button_plays_the_rule_and_one_makes_it_the_box():
    panel = HouseRules(rage, FREE_MISS, players=3, guess=False)
    click(panel, "Play a game with it")
    bid(panel)
    assert len(KeptGames(rage).unfinished(rules=FREE_MISS)) == 1
    click(panel, "Back to the lab", "Make it my box")
    assert my_rules(rage) == FREE_MISS
    click(panel, "Undo")
    assert my_rules(rage) == rage.Rules()


def test_a_disagreement_is_shown_on_the_table_and_can_be_played():
    panel = HouseRules(own_trumps, own_trumps.Rules(free_pass=True), games=100, guess=False)
    click(
        panel, "All the figures", "Find a position where they disagree", "Under the changed rules"
    )
    assert "Ada may not pass" in text(panel)
    assert "Ada may pass" in text(panel)
    click(panel, "Play it under the changed rules")
    assert "Pass" in labels(panel, barred=False)


@pytest.mark.slow
def test_it_says_when_no_disagreement_was_found():
    plain = rage.Rules(wild_cards=0, hand_sizes=[2])
    panel = HouseRules(plain, plain.replace(wild_tie="last"), games=100, guess=False)
    click(panel, "All the figures", "Find a position where they disagree")
    settle(panel)
    assert "No position was found" in text(panel)


def test_a_search_does_not_wait_for_a_test(monkeypatch):
    monkeypatch.setattr("cardkit.explore.house_rules.disagreement._SECONDS_A_STEP", -1)
    panel = HouseRules(SHORT, FREE_MISS, guess=False)
    click(panel, "All the figures", "Find a position where they disagree")
    first = panel.result
    while "Still looking" in text(panel):
        assert tick(panel)
    assert "Find another position" in labels(panel)
    assert panel.result is first


def test_a_rule_that_is_assigned_waits_for_its_test_as_a_clicked_one_does():
    panel = HouseRules(SHORT, games=100)
    panel.rules = FREE_MISS
    assert "Test it again" in text(panel)
    assert panel.result.changed == SHORT
    click(panel, "Test it")
    assert (panel.result.original, panel.result.changed) == (SHORT, FREE_MISS)


def test_rules_are_saved_and_loaded():
    _, saved = downloaded(HouseRules(rage, FREE_MISS, games=100, guess=False), "Save it")
    upload(panel := HouseRules(rage, games=100), "ours.toml", saved)
    assert panel.rules == FREE_MISS
    upload(panel, "<b>.toml", b"game = 'own_trumps'")
    assert "<b>.toml: It holds rules for Own Trumps" in text(panel)
    assert panel.rules == FREE_MISS


def test_a_worksheet_s_games_are_the_first_of_the_contest_on_screen():
    contest = CharacterContest(SHORT.replace(bonus_cards=0, mad_cards=0), 7).play(5).play(24)
    games = [short_game(rage.Rules(), 7, number) for number in range(24)]
    for name, wins in contest.wins.items():
        won = (game for game in games if game.names.index(name) in game.winners)
        assert wins == pytest.approx(sum(1 / len(game.winners) for game in won))


def test_a_pupil_s_own_formula_is_tested_and_kept():
    lesson = HouseRuleTest(rage, link="7")
    assert "Test it" not in labels(lesson)
    choose(lesson, "Scoring", "Your own formula")
    choose(lesson, "Formula", "10 * bid if made else 0")
    click(lesson, "Zero", "Test it")
    settle(lesson)
    assert re.search(r"10 \* bid if made else 0 deal set 1 \d+% [0-2]% ", text(lesson))
    settle(reloaded := HouseRuleTest(rage, link="7"))
    assert f"{text(reloaded)} Start again".endswith(text(lesson).partition("Guess first")[2])


def test_a_test_kept_by_the_first_release_stays_in_the_log(cardkit_home):
    points = {"trick_points": 1, "exact_points": 10, "zero_bid_points": 2, "miss_points": -5}
    wins = {"Careful": [251, 2], "Zero": [99, 2], "Lucky": [25, 1]}
    test = {"points": points, "set": 0, "wins": wins}
    work = {"points": points, "set": 0, "guess": "Zero", "tests": [test]}
    file = cardkit_home / "classwork" / "house_rule.json"
    file.parent.mkdir(parents=True)
    data = {"game=rage&deal=7&rules=classic": work}
    file.write_text(
        json.dumps({"format": "cardkit-classwork", "version": 1, "data": data}), "utf-8"
    )
    lesson = HouseRuleTest(rage, link="7")
    click(lesson, "Test it")
    settle(lesson)
    assert "made 0: 2 deal set 1, when Careful ignored the scoring 63% 25% 0% 12%" in text(lesson)
    log = text(HouseRuleTest(rage, link="7"))
    assert (log.count("deal set 1"), log.count("when Careful ignored")) == (3, 1)


def test_a_house_rule_is_tested_on_the_same_deals_and_then_on_new_ones():
    lesson = HouseRuleTest(rage)
    click(lesson, "Zero", "Test it")
    settle(lesson)
    assert "It is to always bid 0." in text(lesson)
    click(lesson, *["Points for a made 0: lower"] * 8)
    assert "You have changed your rule since the last test" in text(lesson)
    for button in ("Test it", "Test it on new deals"):
        click(lesson, button)
        settle(lesson)
        assert "It is to always bid 0." not in text(lesson)
    rows = re.findall(r"deal set \d ((?:\d+% ){4})", text(lesson))
    assert len(rows) == len(set(rows)) == 4


def test_what_the_lesson_plan_promises_comes_true():
    def wins(**rule):
        contest = short_contest(rage.Rules(**rule), 1)
        return {name: contest.share(name).value for name in contest.wins}

    plan = (NOTEBOOKS / "classroom" / "plan_3_house_rule.ipynb").read_text(encoding="utf-8")
    assert "{Zero:.0%} of the games, against Careful's {Careful:.0%}".format(**wins()) in plan
    assert "Zero falls to {Zero:.0%}".format(**wins(zero_bid_points=2)) in plan
    bold = wins(scoring="10 * bid if made else 0")
    assert "Zero wins {Zero:.0%} and Greedy {Greedy:.0%}".format(**bold) in plan
    *triers, _ = wins(exact_points=0, zero_bid_points=0, miss_points=0).values()
    assert max(triers) - min(triers) < 0.08


def test_points_that_a_formula_replaces_are_not_called_a_change():
    panel = HouseRules(SHORT, FREE_MISS.replace(scoring="bid if made else 0"))
    assert "“Scoring formula” goes from none" in text(panel)
    assert "missed bid" not in text(panel)


def test_the_score_explorer_offers_its_rule_after_a_reload_and_hands_it_to_the_lab():
    offer, explorer = "Go on with your last rule", ScoreExplorer(rage, bid=3, tricks=3, guess=False)
    choose(explorer, "Scoring", "Squares")
    reloaded = ScoreExplorer(rage, bid=3, tricks=3, guess=False)
    assert "Total 13" in text(reloaded)
    click(reloaded, offer)
    assert "Total 19" in text(reloaded)
    assert offer not in labels(reloaded)
    click(lab := HouseRules(rage, games=100), offer)
    assert lab.rules.scoring == explorer.rules.scoring != ""


def test_an_invented_rule_is_offered_again_after_a_reload(cardkit_home):
    def opened():
        return HouseRules(SHORT, FREE_MISS, games=100, guess=False)

    offer, panel = "Go on with your last rule", opened()
    choose(panel, "Scoring", "Squares")
    assert offer not in labels(panel)
    click(opened(), "Test it on new deals")
    reloaded = opened()
    assert reloaded.rules == FREE_MISS
    click(reloaded, offer)
    assert reloaded.rules == panel.rules != FREE_MISS

    sample = Path(__file__).with_name("house_rules_v1.json").read_text(encoding="utf-8")
    shutil.rmtree(cardkit_home / "kept")
    (cardkit_home / "house_rules.json").write_text(sample, encoding="utf-8")
    click(reloaded := opened(), offer)
    assert reloaded.rules == rage.Rules(scoring="10 + 5 * bid if made else -off")
    (cardkit_home / "house_rules.json").write_text(
        sample.replace("scoring", "scorn"), encoding="utf-8"
    )
    assert "house_rules.json is damaged" in text(opened())


def test_each_tested_rule_is_kept_and_a_backup_does_not_undo_an_edit():
    panel = HouseRules(SHORT, games=100)
    choose(panel, "Scoring", "Squares")
    tested = panel.rules
    click(panel, "Test it")
    choose(panel, "Scoring", "Made, or nothing")
    backup = save_backup().content
    choose(panel, "Scoring", "As in Wizard")
    load_backup(backup)
    click(reloaded := HouseRules(SHORT, games=100), "Your kept rules")
    assert labels(reloaded).count("Open") == 2
    click(reloaded, "Open")
    assert reloaded.rules == panel.rules
    click(reloaded, "Your kept rules", "Delete", "Delete for good", "Open")
    assert reloaded.rules == tested
    assert "Your kept rules" not in labels(ScoreExplorer(own_trumps, guess=False))


def test_a_frozen_rule_opens(cardkit_home):
    shutil.copytree(Path(__file__).parent / "samples/kept_v1", cardkit_home / "kept")
    click(panel := HouseRules(SHORT, games=100), "Go on with your last rule")
    assert panel.rules == rage.Rules(scoring="10 + 5 * bid if made else -off")


@pytest.mark.parametrize(
    "opened", [lambda: HouseRules(SHORT, games=100), lambda: HouseRuleTest(rage, link="7")]
)
def test_a_game_begun_in_the_lab_outlives_a_reload(opened):
    panel = opened()
    assert "Go on with your game" not in labels(panel)
    choose(panel, "Scoring", "Squares")
    click(panel, "Play a game with it")
    bid(panel)
    click(reloaded := opened(), "Go on with your game")
    settle(reloaded)
    cards = re.compile(r"(?:red|orange|yellow|green|blue|purple) \d+")
    assert list(filter(cards.match, labels(reloaded))) == list(filter(cards.match, labels(panel)))
    assert "Test it" not in labels(reloaded)
    click(panel, "Back to the lab")
    assert "Go on with your game" in labels(panel)
