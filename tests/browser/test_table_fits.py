"""The felt fits a phone and a small laptop, whoever is at it, and a projector; and follows themes.

These pages hold a table's frames and its style sheet, with no kernel, so they can be many.
"""

import pytest

from cardkit import bots, own_trumps, rage
from cardkit.draw.templating import stylesheet
from cardkit.widgets import Table
from tests.browser.chromium import new_page, serious_faults
from tests.clicking import click, labels, play_on, text
from tests.clicking import html as frame

SCREENS = {"phone": (390, 664), "laptop": (1366, 650)}
PAGES_OWN_PX = 150
MEASURE = """(frames) => Object.entries(frames).map(([name, html]) => {
    const surface = document.querySelector(".ck-surface");
    surface.firstChild.innerHTML = html;
    const felt = surface.querySelector(".ck-felt").getBoundingClientRect();
    const boxes = [...surface.querySelectorAll(".ck-felt :is(button, .ck-card, .ck-plaque)")]
        .map((part) => part.getBoundingClientRect()).filter((box) => box.width);
    const buttons = [...surface.querySelectorAll(".ck-felt button")];
    return {
        name,
        height: felt.height,
        sticksOut: boxes.some((box) => box.left < felt.left || box.right > felt.right),
        narrowest: Math.min(99, ...buttons.map((each) => each.offsetWidth)),
    };
})"""
FINGER_PX = 44
EDGES = """([html, wanted, edge]) => {
    document.querySelector(".ck-surface").firstChild.innerHTML = html;
    return [...document.querySelectorAll(wanted)].map((each) => each.getBoundingClientRect()[edge]);
}"""


def moments(game):
    """The last seat's turns at the start, middle and end of a round, with hints and refusals."""
    states, seat = [game], len(game.names) - 1
    while not states[-1].round_is_over:
        states.append(states[-1].play(bots.make()(states[-1].view(states[-1].to_act))))
    turns = [state for state in states[:-1] if state.to_act == seat]
    for turn in (turns[0], turns[1], turns[len(turns) * 2 // 3], turns[-1]):
        table = Table(game, humans=seat, autosave=False)
        table.game = turn
        yield frame(table)
        if barred := set(labels(table)) - set(labels(table, barred=False)):
            click(table, min(barred))
            yield frame(table)
        if turn is turns[0]:
            click(table, "Hint")
            yield frame(table)
    play_on(table)
    yield frame(table)
    yield frame(Table(states[-1], humans=seat, autosave=False))


@pytest.fixture(scope="module")
def frames():
    games = [rage.new_game(count, count) for count in (2, 4, 6, 9, 11)]
    games += [rage.new_game(8, 1), rage.new_game(11, 7)]  # Their last tricks take long to tell.
    games += [own_trumps.new_game(count, count) for count in (2, 3, 4)]
    games += [rage.new_game([f"Wilhelmina-Rose {n}" for n in range(5)], 1)]
    found = {
        f"{game.rules!r} for {len(game.names)}, moment {number}": html
        for game in games
        for number, html in enumerate(moments(game))
    }
    wild = Table(rage.position(["wild R1 R2", "B1 B2 B3", "G1 G2 G3"], "Y5", bids=[1, 1, 1]))
    for label in ("Wild", "Purple"):
        click(wild, label)
        found[f"after {label}"] = frame(wild)
    return found


def bare_page(browser, html="", *, width=390, height=664, root="<body>"):
    page = new_page(browser, width=width, height=height)
    page.set_content(
        f"<!doctype html>{root}<style>{stylesheet()} body {{ margin: 0 10px }}</style>"
        f'<div class="ck ck-panel"><div class="ck ck-surface"><div>{html}</div></div></div>'
    )
    return page


@pytest.mark.parametrize(("width", "height"), SCREENS.values(), ids=SCREENS)
def test_question_trick_hand_buttons_and_reply_fit_together(browser, frames, width, height):
    with bare_page(browser, width=width, height=height) as page:
        measured = page.evaluate(MEASURE, frames)
    assert len(measured) > 60
    assert {m["name"]: m["height"] for m in measured if m["height"] > height - PAGES_OWN_PX} == {}
    assert [m for m in measured if m["sticksOut"] or m["narrowest"] < 24] == []


@pytest.mark.parametrize("players", [4, 6, 8, 9, 11])
def test_a_full_table_on_a_projector_is_large_and_fits(browser, players):
    game = rage.new_game(players, 1)
    for _ in range(2 * players - 1):
        game = game.play(bots.make()(game.view(game.to_act)))
    html = frame(Table(game, humans=[], open_hands=True, autosave=False, pace="fast"))
    with bare_page(
        browser, f'<div class="ck-projector">{html}</div>', width=1280, height=720
    ) as page:
        page.add_style_tag(
            content=".ck-panel { max-width: none !important } .ck-dock { display: none !important }"
        )
        assert page.locator(".ck-felt").bounding_box()["height"] <= 720 - PAGES_OWN_PX
        for part in (".ck-name", ".ck-plaque .ck-fact"):
            size = page.locator(part).first.evaluate("(part) => getComputedStyle(part).fontSize")
            assert float(size.removesuffix("px")) >= 17


@pytest.mark.parametrize(
    ("root", "dark"),
    [
        ('<html theme="dark"><body style="background:#383838">', True),
        ('<html theme="light"><body>', False),
        (
            '<body data-vscode-theme-kind="vscode-dark">'
            '<div class="cell-output-ipywidget-background">',
            True,
        ),
        ('<body data-vscode-theme-kind="vscode-high-contrast-light">', False),
    ],
    ids=["Colab dark", "Colab light", "VS Code dark", "VS Code light"],
)
def test_a_table_follows_the_hosts_theme(browser, root, dark):
    table = Table(rage)
    click(table, "Play now")
    with bare_page(browser, frame(table), root=root) as page:
        ink = page.locator(".ck-occasion").evaluate("(part) => getComputedStyle(part).color")
        assert (ink == "rgb(238, 241, 246)") == dark
        assert serious_faults(page, ".ck-panel") == []


@pytest.mark.parametrize("screen", SCREENS)
def test_the_button_that_shows_the_next_hand_is_never_where_a_move_was_made(browser, screen):
    moves, hand_overs = [], []
    for game in (rage.new_game(2, 1), rage.new_game(5, 1), own_trumps.new_game(2, 1)):
        table = Table(game, humans=range(len(game.names)), autosave=False)
        for _ in range(12):
            play_on(table)
            moves.append(frame(table))
            while "look away" not in text(table):
                play_on(table)
            hand_overs.append(frame(table))
    width, height = SCREENS[screen]
    with bare_page(browser, width=width, height=height) as page:
        for move, hand_over in zip(moves, hand_overs, strict=True):
            lowest = page.evaluate(EDGES, [hand_over, ".ck-choices .ck-primary", "bottom"])
            highest = page.evaluate(EDGES, [move, ".ck-felt button", "top"])
            assert max(lowest) + FINGER_PX < min(highest)
