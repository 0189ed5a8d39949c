from pathlib import Path

from playwright.sync_api import expect

from tests.browser.chromium import serious_faults

SHEET = Path(__file__).parents[1] / "game_night" / "samples" / "rage_sheet.csv"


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
        tap("Save as CSV")
    assert b'1,"\'=1+1",1,3,0,0,0,5' in saved.value.path().read_bytes()

    lab.restart(page)
    expect(pad.locator(".ck-evening-totals b")).to_have_text(["12", "-2"])
    with page.expect_file_chooser() as chooser:
        tap("Open a sheet")
    chooser.value.set_files(SHEET)
    expect(pad.locator(".ck-evening-totals b")).to_have_text(["14", "10", "25"])

    names = ["Christopher", "Maximilian", "Rosalind", "Bernadette"]
    rows = "".join(f"1,{name},1,1\n" for name in names)
    with page.expect_file_chooser() as chooser:
        tap("Open a sheet")
    sheet = f"round,player,bid,tricks\n{rows}".encode()
    chooser.value.set_files({"name": "long.csv", "mimeType": "text/csv", "buffer": sheet})
    shown = pad.locator(".ck-evening-totals li > span:first-child")
    expect(shown).to_have_text(names)
    assert shown.evaluate_all("all => all.map(name => name.getClientRects().length)") == [1] * 4


def test_workbooks_open_on_the_site(site):
    page = site.open("labs/score_pad.html", width=360)
    for name in ("libreoffice.ods", "libreoffice.xlsx"):
        pad = page.locator(".ck-panel").first
        with page.expect_file_chooser() as chooser:
            pad.get_by_role("button", name="Open a sheet").click()
        chooser.value.set_files(SHEET.with_name(name))
        expect(pad).to_contain_text(f"Opened {name}.")
        expect(pad.locator(".ck-evening-totals b")).to_have_text(["14", "12", "23"])
