"""Compiled and uncompiled kernels agree, and the cache can be trusted."""

import importlib.util
import subprocess
import sys
from array import array
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import lab, own_trumps, rage
from cardkit.bots.expert import evaluate, expect
from cardkit.bots.foresight import foresee
from cardkit.bots.kernel import COMPILED, Kernel
from cardkit.core.descriptor import describe
from cardkit.lab import compiling
from tests.playing import new_games, states

needs_numba = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="numba is missing")


def uncompiled():
    return patch.dict(COMPILED, clear=True)


@needs_numba
@pytest.mark.parametrize("package", [rage, own_trumps])
@settings(max_examples=40)
@given(data=st.data())
def test_compiled_games_are_the_same(package, data):
    compiling.prepare(package)
    game, kernel = data.draw(new_games(describe(package))), describe(package).feature(Kernel)
    assert kernel.play_games in COMPILED
    seated = [data.draw(st.sampled_from(kernel.bots)) for _ in game.names]

    def results():
        return kernel.play(game.rules, seated, [game.seed, 0, 2**32 - 1], details=True)

    compiled = results()
    with uncompiled():
        assert results() == compiled


@needs_numba
@pytest.mark.parametrize("package", [rage, own_trumps])
@settings(max_examples=25)
@given(data=st.data())
def test_the_compiled_expert_is_the_same(package, data):
    compiling.prepare_expert(package)
    every = list(states(data.draw(new_games(describe(package)))))
    game = every[data.draw(st.integers(0, len(every) - 2))]

    def judged():
        view = game.view(game.to_act)
        sampled = evaluate(view, 5, effort=0.05), expect(game.view(0), 5, effort=0.1)
        return sampled, foresee(view, effort=0.2)

    compiled = judged()
    with uncompiled():
        assert judged() == compiled


def test_without_numba_simulate_gives_the_same_scores():
    script = """
import sys
sys.modules["numba"] = None
from cardkit import lab, rage
print(lab.simulate(rage, ["steady", "random"], games=5, seed=4).scores.tolist())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, encoding="utf-8"
    )
    scores = lab.simulate(rage, ["steady", "random"], games=5, seed=4).scores
    assert (done.stdout.strip(), done.stderr) == (str(scores.tolist()), "")


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Compile a two-file kernel afresh. Gives its answer, and whether it missed the cache."""
    pytest.importorskip("numba")
    from cardkit.lab.numba_compiler import compile_entry

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "entry.py").write_text(
        "def entry(results):\n    results[0] = helper()\n", encoding="utf-8"
    )

    def load(helper):
        names = {"__name__": __name__}
        exec(helper, names)
        exec(
            compile(
                (tmp_path / "entry.py").read_text(encoding="utf-8"), tmp_path / "entry.py", "exec"
            ),
            names,
        )
        results, told = array("q", [0]), []
        compile_entry(names["entry"], [results], lambda: told.append(True))(results)
        return results[0], told == [True]

    return load


def test_the_cache_is_used_and_notices_edits_in_other_files(load):
    assert load("N = 1\ndef helper(): return N") == (1, True)
    assert load("N = 1\ndef helper(): return N") == (1, False)
    assert load("N = 2\ndef helper(): return N") == (2, True)
    assert load("N = 2\ndef helper(): return -N") == (-2, True)


def test_the_cache_notices_an_edit_that_changes_only_a_name(load):
    assert load("def helper(): return min(1, 2)") == (1, True)
    assert load("def helper(): return max(1, 2)") == (2, True)


def test_only_the_latest_version_stays_on_disk(load, tmp_path):
    for number in (1, 2):
        load(f"def helper(): return {number}")
    assert sorted(file.suffix for file in tmp_path.rglob("*.nb?")) == [".nbc", ".nbi"]
    assert load("def helper(): return 2") == (2, False)


@needs_numba
@pytest.mark.slow
def test_a_second_process_finds_the_real_kernels_compiled():
    for package in (rage, own_trumps):
        compiling.prepare(package)
    script = """
from cardkit import own_trumps, rage
from cardkit.lab.compiling import prepare
print(prepare(rage), prepare(own_trumps))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, encoding="utf-8"
    )
    assert (done.stdout, done.stderr) == ("True True\n", ""), "a compile is announced on stderr"


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_costs_one_compile(load, tmp_path, suffix):
    load("def helper(): return 3")
    [file] = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:40])
    assert load("def helper(): return 3") == (3, True)
    assert load("def helper(): return 3") == (3, False)


def test_with_nowhere_to_write_it_compiles_all_the_same(load, monkeypatch):
    def refuse(*args, **kwargs):
        raise PermissionError

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert [load("def helper(): return 4") for _ in range(2)] == [(4, True)] * 2


@pytest.fixture
def slow_compile(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr(compiling, "COMPILED", {})
    monkeypatch.setattr("cardkit.lab.numba_compiler.compile_entry", lambda _, __, tell: tell())


def test_a_compile_is_announced_once_in_a_script(slow_compile, capsys):
    compiling.prepare(rage)
    assert capsys.readouterr() == ("", f"{compiling.COMPILING}\n")


def test_in_a_notebook_the_message_is_shown_and_then_wiped(slow_compile):
    with patch("IPython.get_ipython"), patch("IPython.display.DisplayHandle") as handle:
        compiling.prepare(rage)
    shown = [call.args[0] for call in handle.return_value.method_calls]
    assert shown == [{}, {"text/plain": compiling.COMPILING}, {}]


def test_numbas_private_option_still_turns_allocation_off():
    numba = pytest.importorskip("numba")
    from cardkit.lab.numba_compiler import compile_entry

    def allocates(results):
        results[0] = results.copy()[0]

    with pytest.raises(numba.NumbaError, match="NRT"):
        compile_entry(allocates, [array("q", [0])], lambda: None)
