"""The copy of ``CARDKIT_HOME`` that the site's kernel keeps in step with the browser."""

import json
from pathlib import Path

import pytest

from cardkit.files.kept import NEARLY_FULL, Kept
from cardkit.site.in_browser import Mirror, unpack
from tests.site.a_year import Work, a_year

ROOMY = 5_000_000
SAFARI_BYTES = 5 * 2**20


@pytest.fixture(autouse=True)
def _room_is_put_back(monkeypatch):
    monkeypatch.setenv("CARDKIT_ROOM", "")


def test_the_mirror_sends_only_what_changed_here_and_what_it_was_before(tmp_path):
    sent = []
    mirror = Mirror(tmp_path, sent.append)
    mirror.receive({"a.json": "1", "games/b.json": "2", "c.json": "3"}, ROOMY)
    (tmp_path / "a.json").unlink()
    (tmp_path / "c.json").write_bytes("Zoë".encode())
    assert not mirror.notice("os.remove", ("/elsewhere/a.json", -1))
    assert mirror.notice("os.remove", (str(tmp_path / "a.json"), -1))
    assert mirror.notice("os.rename", (tmp_path / "draft", tmp_path / "c.json", -1, -1))
    mirror.flush()
    mirror.flush()
    (news,) = sent
    assert news["was"] == {"a.json": "1", "c.json": "3"}
    assert news["files"]["a.json"] is None
    assert unpack(news["files"]["c.json"])[0] == "Zoë".encode()


def test_another_tabs_news_removes_a_file_and_never_covers_work_that_is_still_unsent(tmp_path):
    sent = []
    mirror = Mirror(tmp_path, sent.append)
    mirror.receive({"gone.json": "1", "both.json": "2"}, ROOMY)
    (tmp_path / "both.json").write_bytes(b"ours")
    mirror.notice("os.rename", (tmp_path / "both.json",))
    mirror.receive({"gone.json": None, "both.json": "theirs"}, ROOMY)
    assert not (tmp_path / "gone.json").exists()
    assert [unpack(news["files"]["both.json"])[0] for news in sent] == [b"ours"]


def test_both_versions_of_the_browsers_storage_open_and_lists_keep_their_order(cardkit_home):
    stored = json.loads((Path(__file__).parent / "samples/local_storage_v2.json").read_bytes())
    released = "Zoë".encode().decode("latin-1")
    Mirror(cardkit_home, print).receive(stored | {"released.json": released}, ROOMY)
    kept = Kept(Work, "notes", title=str)
    assert [kept.value(each).text for each in kept.entries()] == ["third", "second", "first"]
    assert (cardkit_home / "released.json").read_bytes() == "Zoë".encode()


def test_a_damaged_text_is_handed_over_as_it_is():
    assert unpack("cardkit-2 17.5 x") == (b"cardkit-2 17.5 x", None)


def test_a_save_says_when_the_browser_is_nearly_full(cardkit_home):
    mirror, kept = Mirror(cardkit_home, print), Kept(Work, "notes", title=str)
    for room, problem in ((ROOMY, ""), (65_536, NEARLY_FULL)):
        mirror.receive({}, room)
        kept.save(Work(str(room)))
        assert kept.problem == problem


def test_a_year_fits_in_safari_with_no_warning():
    files = a_year(0.1)
    used = 10 * 2 * sum(len(f"cardkit:/a-fork/:{name}{text}") for name, text in files.items())
    assert len(files) == 50
    assert used < SAFARI_BYTES - 1_000_000
