"""The page's half of the storage, and of choosing a file. These need no Python in the browser."""

import pytest

import cardkit
from tests.browser.site import Site, serving

# `a` and `b` are two tabs, which have both heard of what is stored.
START = """async () => {
  const { SavedFiles } = await import("./saved.js");
  localStorage["cardkit:/:kept/notes/1.json"] = "first";
  localStorage["cardkit:/:old.json"] = "o".repeat(200_000);
  for (const name of "ab") {
    window[name] = new SavedFiles(new URL("/", location));
    window[name].rescan();
    window[name].news();
  }
}"""
FILL = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; )
    try { localStorage[key++] = "x".repeat(size) } catch { size /= 2 }
}"""
NOTE = "kept/notes/1.json"


@pytest.fixture
def page(browser):
    with serving(cardkit.__path__[0]) as url, Site(browser, url) as site:
        page = site.open("site/static/", live=False)
        page.evaluate(START)
        yield page


def save(page, tab, changes):
    """Each change is a file's text before and after. Returns what Python is then told."""
    was, files = ({name: pair[side] for name, pair in changes.items()} for side in (0, 1))
    script = f"changes => ({tab}.save(changes), {tab}.news())"
    return page.evaluate(script, {"files": files, "was": was})


def held(page):
    script = "a.names().map((name) => [name, localStorage[a.prefix + name].slice(0, 6)])"
    return dict(page.evaluate(script))


def test_another_tabs_work_is_neither_written_over_nor_deleted(page):
    save(page, "a", {NOTE: ("first", "a's")})
    ((name, text),) = save(page, "b", {NOTE: ("first", "b's")})["files"].items()
    assert (name.rpartition("/")[0], text) == ("arrived/kept/notes/1", "a's")
    assert save(page, "a", {NOTE: ("a's", None)})["files"] == {NOTE: "b's"}
    assert held(page) == {NOTE: "b's", name: "a's", "old.json": "oooooo"}


def test_when_full_nothing_is_half_moved_and_deleting_lets_the_rest_be_saved(page):
    page.evaluate(FILL)
    before = held(page)
    moved = {NOTE: ("first", None), "new.json": (None, "n" * 1000)}
    assert save(page, "a", moved) == {"files": {}, "room": 0}
    assert held(page) == before
    assert page.get_attribute("body", "data-unsaved") == "full"
    assert save(page, "a", {"huge.json": (None, "h" * 300_000)}) is None
    save(page, "a", {"old.json": ("o" * 200_000, None)})
    assert held(page) == {NOTE: "first"}
    save(page, "a", {"huge.json": ("h" * 300_000, None)})
    assert held(page) == {"new.json": "nnnnnn"}
    assert page.get_attribute("body", "data-unsaved") is None


def test_a_browser_with_more_room_than_safari_is_not_called_full_early(page):
    assert save(page, "a", {"1.json": (None, "x" * 2_400_000)})["room"] > 4_000_000
    assert save(page, "a", {"2.json": (None, "x" * 2_400_000)})["room"] < 1_000_000
    assert page.evaluate("localStorage.length") == 4


def test_the_true_room_is_told_before_a_backup_is_chosen(page):
    choose = """() => {
      let room;
      a.watch(() => (room = a.news().room));
      document.body.innerHTML = "<button data-file='.json'>";
      document.body.firstChild.click();
      return room;
    }"""
    assert page.evaluate(choose) > 8_000_000


def test_a_type_that_ios_does_not_know_is_not_filtered_for(page):
    ask = """async (file) => {
      const { askForFiles } = await import("../../ui/files.js");
      askForFiles({ dataset: { file } });
      return document.body.lastChild.accept;
    }"""
    assert [page.evaluate(ask, types) for types in (".json", ".json,.toml")] == [".json", ""]
