"""The copy of ``CARDKIT_HOME`` that the site's kernel keeps in step with the browser."""

from cardkit.site.in_browser import Mirror


def test_the_mirror_sends_only_what_changed_here_and_what_it_was_before(tmp_path):
    sent = []
    mirror = Mirror(tmp_path, sent.append)
    mirror.receive({"a.json": "1", "games/b.json": "2", "c.json": "3"}, [])
    mirror.flush()
    (tmp_path / "a.json").unlink()
    (tmp_path / "c.json").write_bytes("Zoë".encode())
    mirror.flush()
    (news,) = sent
    assert (list(news["write"]), news["remove"]) == (["c.json"], ["a.json"])
    assert news["was"] == {"c.json": "3"}
    Mirror(tmp_path / "later", sent.append).receive(news["write"], news["remove"])
    assert (tmp_path / "later/c.json").read_bytes() == "Zoë".encode()
