"""A puzzle and a deal for the tests of what lies round a widget, whatever the course may become."""

from playwright.sync_api import expect

PUZZLE = """
from cardkit import rage
from cardkit.learn import take_it
from cardkit.widgets import Puzzle
Puzzle(rage.position(["R3 R14", "R6 R1"], bids=[0, 0], leader=1).play("R6"), goal=take_it)
"""
DEAL = """
from cardkit.widgets import Table
Table(rage.new_game(3, 1, rage.Rules(hand_sizes=[1, 2])), pace="fast")
"""
# Holds the page up while the first widget starts, for longer than anywidget will wait.
STALL = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.type === "text/javascript" && !window.stalled) {
      window.stalled = true;
      for (const until = performance.now() + 2300; performance.now() < until; );
    }
    return create(blob);
  };
}"""


def solve(page):
    page.get_by_role("button", name="red 14", exact=True).first.click()
    expect(page.locator(".ck-done")).to_be_visible()
