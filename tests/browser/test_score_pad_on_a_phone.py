from pathlib import Path

from playwright.sync_api import expect

from cardkit.files.spreadsheets import grids
from tests.browser.chromium import serious_faults

SHEET = Path(__file__).parents[1] / "game_night" / "samples" / "rage_sheet.csv"
DOUBLE_TAP = """async (key) => {
  const { x, y } = key.getBoundingClientRect();
  const spot = { bubbles: true, detail: 1, clientX: x + 20, clientY: y + 20 };
  const taps = [1, 2].map(() => new MouseEvent("click", spot));
  const surface = key.closest(".ck-surface"), before = surface.dataset.serial;
  key.dispatchEvent(taps[0]);
  while (surface.dataset.serial === before) await new Promise(requestAnimationFrame);
  surface.querySelector("[data-act^='write:'][data-act$=':3']").dispatchEvent(taps[1]);
}"""


def test_an_evening_is_tapped_in_saved_and_found_again_after_a_restart(lab):
    page = lab.open("labs/score_pad.ipynb", width=360)
    pad = page.locator(".ck-panel").first

    def tap(name):
        pad.get_by_role("button", name=name, exact=True).first.click()

    pad.get_by_label("Player 1", exact=True).fill("<b>Zoë</b>")
    pad.get_by_label("Player 2", exact=True).fill("=1+1")
    assert serious_faults(page) == []
    tap("Short game: 5 rounds")
    for question, number in [
        ("What does <b>Zoë</b> bid?", "2"),
        ("What does =1+1 bid?", "1"),
        ("How many tricks did <b>Zoë</b> take?", "2"),
        ("How many tricks did =1+1 take?", "3"),
    ]:
        pad.get_by_role("group", name=question).get_by_role("button", name=number).dblclick()
    expect(pad.locator(".ck-evening-totals b")).to_have_text(["12", "-2"])
    assert serious_faults(page) == []
    assert pad.evaluate("pad => pad.scrollWidth <= pad.clientWidth")
    with page.expect_download() as saved:
        pad.locator("summary", has_text="More").click()
        tap("Save as CSV")
    assert b'1,"\'=1+1",1,3,0,0,0,5' in saved.value.path().read_bytes()

    lab.restart(page)
    expect(pad.locator(".ck-evening-totals b")).to_have_text(["12", "-2"])
    with page.expect_file_chooser() as chooser:
        pad.locator("summary", has_text="More").click()
        tap("Open a sheet")
    chooser.value.set_files(SHEET)
    expect(pad.locator(".ck-evening-totals b")).to_have_text(["14", "10", "25"])

    names = ["Christopher", "Maximilian", "Rosalind", "Bernadette"]
    rows = "".join(f"1,{name},1,1\n" for name in names)
    with page.expect_file_chooser() as chooser:
        pad.locator("summary", has_text="More").click()
        tap("Open a sheet")
    sheet = f"round,player,bid,tricks\n{rows}".encode()
    chooser.value.set_files({"name": "long.csv", "mimeType": "text/csv", "buffer": sheet})
    shown = pad.locator(".ck-evening-totals li > span:first-child")
    expect(shown).to_have_text(names)
    assert shown.evaluate_all("all => all.map(name => name.getClientRects().length)") == [1] * 4


def test_on_the_site_one_tap_is_one_bid_and_workbooks_go_out_and_come_in(site):
    page = site.open("labs/score_pad.html", width=390)
    page.set_viewport_size({"width": 390, "height": 664})
    pad = page.locator(".ck-panel")
    expect(pad).to_have_count(1)
    for seat, name in enumerate(["Zoë", "Ben", "Cy"], 1):
        pad.get_by_label(f"Player {seat}", exact=True).fill(name)
    start = pad.get_by_role("button", name="Full game: 10 rounds")
    start.evaluate("start => start.scrollIntoView({block: 'center'})")
    start.click()
    expect(pad.locator(".ck-evening-question")).to_have_text("What does Zoë bid?")
    expect(pad.locator(".ck-evening-question")).to_be_in_viewport(ratio=1)
    expect(pad.get_by_role("button", name="10", exact=True)).to_be_in_viewport(ratio=1)

    # A phone may report each of two quick taps as a first click.
    pad.get_by_role("button", name="3", exact=True).evaluate(DOUBLE_TAP)
    expect(pad.get_by_role("button", name="Round 1, Zoë: bid 3")).to_be_visible()
    with page.expect_download() as saved:
        pad.locator("summary", has_text="More").click()
        pad.get_by_role("button", name="Save for Excel").click()
    rows = grids(saved.value.path().read_bytes())[0].rows
    assert [row[1:3] for row in rows[1:4]] == [["Zoë", "3"], ["Ben", ""], ["Cy", ""]]

    for name in ("libreoffice.ods", "libreoffice.xlsx", "libreoffice_de.csv"):
        with page.expect_file_chooser() as chooser:
            pad.locator("summary", has_text="More").click()
            pad.get_by_role("button", name="Open a sheet").click()
        chooser.value.set_files(SHEET.with_name(name))
        expect(pad).to_contain_text(f"Opened {name}.")
        expect(pad.locator(".ck-evening-totals b")).to_have_text(["14", "12", "23"])
