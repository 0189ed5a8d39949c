"""Playing at a table in a browser, by taking whatever it suggests next."""

from collections.abc import Callable

from playwright.sync_api import Locator, expect

SUGGESTED = ".ck-felt [data-focus]"


def button(table: Locator, name: str) -> Locator:
    return table.get_by_role("button", name=name, exact=True)


def answered(table: Locator, act: Callable[[], object]) -> None:
    """Do something, and wait for the table to be drawn again."""
    surface = table.locator(".ck-surface").first
    serial = surface.get_attribute("data-serial")
    act()
    table.locator(f".ck-surface:not([data-serial='{serial}'])").first.wait_for()


def play_until(table: Locator, goal: str, *, keys: bool = False) -> None:
    """Play until something matches the selector ``goal``. With ``keys``, only Enter is pressed."""
    while True:
        suggested = table.locator(SUGGESTED).first
        suggested.wait_for()
        if table.locator(goal).count():
            return
        if keys:
            expect(table.locator(f"{SUGGESTED}:focus")).to_be_visible()
        answered(table, (lambda: table.page.keyboard.press("Enter")) if keys else suggested.click)


def from_menu(table: Locator, name: str) -> None:
    """Open the menu, and choose from it."""
    table.locator(".ck-menu:not([open]) > summary").first.click()
    table.locator(".ck-menu").get_by_role("button", name=name, exact=True).first.click()
