"""The notebook "Build your own explorer", used in JupyterLab, saved there, and then checked."""

from playwright.sync_api import expect

from cardkit.cli import main
from cardkit.files.learner import choose_name
from tests.browser.playing import button


def test_our_widgets_and_stock_ones_drive_each_other_and_pass_the_check(lab, capsys):
    choose_name("Zoë")
    page = lab.open("python/explorer.ipynb", width=1366)

    def output_of(source):
        cells = page.evaluate("labDriver.panel.model.toJSON().cells")
        at = next(at for at, cell in enumerate(cells) if source in cell["source"])
        return page.locator(".jp-Cell").nth(at).locator(".jp-Cell-outputArea")

    def redraws(output, act):
        figure = output.locator("img[src^='data:image/png']")
        before = figure.get_attribute("src")
        act()
        expect(figure).not_to_have_attribute("src", before)

    payoffs = output_of("def draw_payoffs")
    redraws(payoffs, lambda: payoffs.get_by_role("slider").first.press("ArrowRight"))

    linked = output_of("link((slider")
    expect(linked).to_contain_text("bid made")
    linked.locator(".noUi-handle").press("ArrowRight")
    expect(linked).to_contain_text("bid missed")

    table = output_of("table.observe")
    redraws(table, button(table, "1").click)
    expect(table).to_contain_text("Led nothing yet")
    redraws(table, lambda: [button(table, each).click() for each in ("purple 15", "Continue")])
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    page.evaluate("labDriver.panel.context.save()")
    saved = lab.folder / "python/explorer.ipynb"
    assert "model_id" in saved.read_text(encoding="utf-8")
    assert main(["check", str(saved)]) == 0, capsys.readouterr().out
