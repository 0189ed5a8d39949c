"""No evening is lost: to a new one, to a damaged file, or to a backup."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from cardkit import own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.game_night.score_pad.evening import Cell, new_evening
from cardkit.game_night.score_pad.pad import Pad, StoredEvening
from cardkit.widgets import ScorePad
from tests.clicking import click, labels, text
from tests.game_night.test_score_pad import SAMPLES, started

RAGE = describe(rage)
OLD = json.loads((SAMPLES / "evenings_v2.json").read_bytes())["data"]["current"]


def store_old(home, game="rage", **data):
    path = home / "evenings" / f"{game}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": "cardkit-evenings", "version": 2, "data": data}), "utf-8")
    return path


def test_a_new_evening_is_undone_after_a_reload():
    click(started("Zoë", "Ben"), "3", "7", "3", "7", "New evening")
    pad = ScorePad(rage)
    assert "Rage evening: Zoë 13, Ben 17" in text(pad)
    click(pad, "Open")
    assert "Round 2 of 10" in text(ScorePad(rage))


def test_the_first_of_sixty_evenings_is_kept_until_it_is_deleted():
    keeper = Pad(RAGE)
    for number in range(60):
        keeper.start(new_evening([f"Guest {number}", "Ben"], rage.Rules(hand_sizes=[1])))
    pad = ScorePad(rage)
    click(pad, "New evening", *["Older"] * 9)
    assert "Guest 5 0" in text(pad)
    assert "Guest 0 0" in text(pad)
    click(pad, "Delete", "Delete for good")
    assert "Guest 5 0" not in text(pad)
    assert len(list(keeper.entries())) == 59


def test_merely_opening_the_pad_stores_nothing(cardkit_home):
    ScorePad()
    assert not list(cardkit_home.rglob("*.json"))


@pytest.mark.parametrize(
    "slip",
    [("+ Bonus", "Zoë"), ("Round 1, Zoë: bid 2, tricks 3, -2 points", "Zoë sits this one out")],
)
def test_a_backup_does_not_bring_back_a_slip_that_was_undone(slip):
    pad = started("Zoë", "Ben", "Cy")
    click(pad, "2", "3", "4", "3", "3", "4", *slip)
    assert not text(pad).startswith("Zoë -2")
    backup = save_backup().content
    click(pad, "Undo")
    load_backup(backup)
    assert text(ScorePad(rage)).startswith("Zoë -2")
    assert len(list(Pad(RAGE).entries())) == 1


def test_a_backup_from_an_earlier_release_does_not_undo_later_work(cardkit_home):
    store_old(cardkit_home, current=OLD)
    backup = save_backup().content
    click(ScorePad(rage), "+ Bonus", "Zoë")
    load_backup(backup)
    assert text(ScorePad(rage)).startswith("Zoë 22")
    assert len(list(Pad(RAGE).entries())) == 1


def test_an_evening_that_went_two_ways_is_kept_both_ways(monkeypatch, tmp_path):
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3")
    sooner = save_backup().content
    click(pad, "7")
    later = save_backup().content
    monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / "phone"))
    load_backup(sooner)
    click(ScorePad(rage), "6")
    load_backup(later)
    pad = ScorePad(rage)
    click(pad, "New evening")
    assert "Zoë 13, Ben 1 " in text(pad)
    assert "Zoë 13, Ben 17" in text(pad)


@pytest.mark.parametrize("seed", range(8))
def test_edits_backups_and_loads_on_two_devices_keep_just_the_latest_work(
    seed, monkeypatch, tmp_path
):
    """Each edit leaves a new number in the sheet, by which the test knows every version. A device
    must hold exactly the versions that it has met and that none of the others came from."""
    chance, backups = random.Random(seed), []
    met, came_from = {"laptop": set(), "phone": set()}, {}
    first = new_evening(3, rage.Rules(hand_sizes=[2, 1]))

    def edited(evening):
        place = chance.randint(1, 2), chance.randrange(3)
        if place in evening.away:
            return evening.come_back(place[1], place[:1])
        if chance.random() < 0.3 and len(evening.seats(place[0])) == 3:
            return evening.sit_out(place[1], place[:1])
        return evening.write(Cell(*place, "bonus"), chance.choice([None, 1]))

    for number in range(1, 50):
        device = chance.choice(list(met))
        monkeypatch.setenv("CARDKIT_HOME", str(tmp_path / device))
        pad, mark = Pad(RAGE), (number, 0, 0)
        step = chance.choice(["edit"] * 4 + ["save", "load"] * 2 + ["new", "open"])
        if step == "save":
            backups.append((save_backup().content, set(met[device])))
        elif step == "load" and backups:
            content, versions = chance.choice(backups)
            load_backup(content)
            met[device] |= versions
        elif step == "open" and pad.evening:
            pad.resume(chance.choice([each for each in pad.entries() if each.stands]))
        else:
            if step == "new" or not pad.evening:
                came_from[number] = set()
                pad.start(replace(first, starts=mark))
            else:
                parent = pad.evening.starts[0]
                came_from[number] = {parent, *came_from[parent]}
                pad.change(lambda now, mark=mark: replace(edited(now), starts=mark))
            met[device].add(number)
            assert Pad(RAGE).evening == pad.evening
        outdone = set().union(*(came_from[each] for each in met[device]))
        held = [each.copy.data["starts"][0] for each in pad.entries()]
        assert sorted(held) == sorted(met[device] - outdone)


@pytest.mark.parametrize(
    ("version", "opening"),
    [
        (1, "Zoë 14 Ben 10 Mary Ann 25"),
        (2, "Zoë 17 , in the lead Ben 7 Cy -1 has left Round 3 of 5 House"),
    ],
)
def test_an_evening_of_an_earlier_release_opens_whole(cardkit_home, version, opening):
    sample = SAMPLES / f"evenings_v{version}.json"
    shutil.copy(sample, store_old(cardkit_home))
    assert text(ScorePad(rage)).startswith(opening)
    old = json.loads(sample.read_bytes())["data"]["current"]
    now = shelf.to_data(StoredEvening.of(Pad(RAGE).evening))
    assert (now["rounds"], now["away"]) == (old["rounds"], old.get("away", []))
    assert Pad(RAGE).evening.rules == rage.Rules(**old["rules"])


def test_all_the_earlier_evenings_come_too_in_their_order(cardkit_home):
    mums = OLD | {"names": ["Mum", "mum", "Cy"]}
    store_old(cardkit_home, current=mums, earlier=[OLD, OLD, OLD | {"names": ["A", "B", "C"]}])
    pad = ScorePad(rage)
    click(pad, "1")
    assert text(pad).startswith("Mum 17 , in the lead bid 1 mum 7")
    assert [each.title.split()[2] for each in Pad(RAGE).entries()] == ["Mum", "Zoë", "Zoë", "A"]


def test_an_evening_that_an_earlier_release_had_put_away_stays_in_the_list(cardkit_home):
    store_old(cardkit_home, current=None, earlier=[OLD])
    for pad in (ScorePad(rage), ScorePad(rage)):
        assert pad.totals == {}
        assert "Rage evening: Zoë 17" in text(pad)


def test_the_frozen_samples_open():
    for name in ("evening", "in_play"):
        shelf.add(shelf.as_copy(shelf.read_json(SAMPLES / f"{name}.json")))
    pad = ScorePad(rage)
    assert text(pad).startswith(
        "Zoë 17 , in the lead Ben 7 Cy -1 has left Di 5 Round 3 of 5 House rules"
    )
    assert "Round 3, Cy: sat out" in labels(pad)


@pytest.mark.parametrize(
    ("game", "data", "cause"),
    [
        (rage, {"earlier": [[]]}, "of the wrong kind"),
        (rage, {"current": OLD | {"cards": [1] * 101}}, "The number of rounds"),
        (rage, {"current": OLD | {"starts": [1]}}, "one starting total for each"),
        (own_trumps, {"current": OLD}, "evening of Rage"),
    ],
)
def test_a_misshapen_file_is_named_and_left_and_the_pad_works(cardkit_home, game, data, cause):
    stored = store_old(cardkit_home, describe(game).name, **data)
    content = stored.read_bytes()
    pad = started(
        "Zoë", "Ben", game=game, length=f"Short game: {'5 rounds' if game is rage else '1 round'}"
    )
    click(pad, "1")
    assert cause in text(pad)
    assert Pad(describe(game)).evening.cells
    assert stored.read_bytes() == content


def test_an_evening_whose_file_is_damaged_in_play_goes_on(cardkit_home):
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3")
    next(Pad(RAGE).entries()).path.write_bytes(b"{oops")
    click(pad, "7")
    assert "is damaged" in text(pad)
    assert text(ScorePad(rage)).startswith("Zoë 13 Ben 17")
    assert b"{oops" in [path.read_bytes() for path in cardkit_home.rglob("*.json")]
