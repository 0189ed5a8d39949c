"""The exercises can be solved and failed, and what the labs' prose claims is so."""

from pathlib import Path, PurePosixPath

import nbformat
import pytest

from cardkit import InputError, lab, own_trumps, rage
from cardkit.site.course import read_notebook
from cardkit.widgets.labs import OneCardRound
from tests.clicking import text

LABS = Path(__file__).parents[2] / "notebooks" / "labs"


def defined(source):
    """The function that a cell defines. The cell's own call of ``check`` is left out."""
    names = {}
    exec(source.partition("lab.check(")[0], {"rage": rage}, names)
    (function,) = names.values()
    return function


def cells(notebook, tag):
    found = nbformat.read(LABS / notebook, as_version=4).cells
    return [cell.source for cell in found if tag in cell.metadata.get("tags", ())]


@pytest.mark.parametrize("number", range(3))
def test_the_solution_passes_and_the_blank_does_not(number):
    blank = defined(cells("write_a_bot.ipynb", "exercise")[number])
    solution = defined(cells("solutions.ipynb", "solution")[number])
    assert blank.__name__ == solution.__name__
    assert lab.check(solution)
    assert not (mark := lab.check(blank))
    assert "in place of the dots" in repr(mark)


def losers(view, cards):
    return [card for card in cards if card.colour and not view.would_win(card)]


def number(card):
    return card.number


def classic_bid(chances, rules):
    def expected(bid):
        return sum(p * rage.score(bid=bid, tricks=n) for n, p in enumerate(chances))

    return max(range(len(chances)), key=expected)


@pytest.mark.parametrize(
    ("name", "attempt"),
    [
        ("best_bid", lambda chances, rules: chances.index(max(chances))),
        ("best_bid", lambda chances, rules: round(sum(n * p for n, p in enumerate(chances)))),
        ("best_bid", classic_bid),
        ("duck", lambda view: max(losers(view, view.hand), key=number, default=None)),
        ("duck", lambda view: min(losers(view, view.playable), key=number, default=None)),
        ("duck", lambda view: max(losers(view, view.playable), default=None)),
        ("duck", lambda view: max(losers(view, view.playable), key=number)),
        ("beat_random", lambda view: view.legal_moves()[0]),
        ("beat_random", lambda view: view.hand[0]),
    ],
)
def test_a_plausible_wrong_answer_fails_with_a_reason(name, attempt):
    attempt.__name__ = name
    mark = lab.check(attempt)
    assert not mark
    assert any(why in repr(mark) for why in ("returned", "raised", "must be above 20"))


def test_an_unknown_exercise_names_the_nearest():
    def ducks(view): ...

    with pytest.raises(InputError, match="Did you mean 'duck'"):
        lab.check(ducks)


def test_the_ten_line_bot_has_ten_lines_and_plays_a_whole_game_by_itself():
    (source,) = (cell for cell in cells("write_a_bot.ipynb", "show-code") if "def my_bot" in cell)
    bot, game = defined(source), rage.new_game(seed=1)
    while not game.is_over:
        game = game.play(bot(game.view(game.to_act)))
    assert len(source.splitlines()) <= 10


def test_steady_bids_the_same_whatever_a_miss_costs():
    free, dear = (
        lab.simulate(rage.Rules(miss_points=points), ["steady"] * 4, games=50, details=True)
        for points in (0, -5)
    )
    assert (free.rounds["bid"] == dear.rounds["bid"]).all()


def test_under_any_far_fewer_cards_are_stranded_and_scores_rise():
    found = lab.compare(
        own_trumps, own_trumps.Rules(after_pass="any"), ["shrewd"] * 3, 200
    ).measures
    left = found["Cards left in a hand"]
    assert left.changed.high < left.original.low / 2
    assert found["Final score"].difference.low > 0


def test_the_same_card_played_second_is_far_weaker():
    assert "you beat 83." in text(OneCardRound(rage, "R9", "G5", guess=False))
    assert "you beat 19." in text(OneCardRound(rage, "R9", "G5", seat=1, guess=False))


def test_every_lab_with_panels_has_a_figure_and_runs_on_the_site():
    for name in ("score_explorer", "what_to_bid", "house_rules", "win_chances", "own_trumps"):
        file = f"{name}.ipynb"
        assert any("plots." in source for source in cells(file, "computer"))
        assert read_notebook(LABS / file, PurePosixPath(file)).runs_in_a_browser
