"""What a release's user docs show keeps working, and its pages keep their addresses."""

import json
from pathlib import Path

import pytest

from cardkit.site.notebooks import shipped
from tests.released.names import public_names

RELEASES = sorted(Path(__file__).parent.glob("names_*.json"))
# The changelog lists these: with None, shrewd is seated.
NEW_DEFAULTS = {
    "bots=('steady', 'steady', 'steady', 'steady')": "bots=None",
    "*, bots='steady'": "*, bots=None",
}


def breaks(then, now):
    """Whether some call that the old parameters took would now fail, or mean something else."""
    if then is None or now is None:
        return then is not None
    by_place = [each for each in then if not each.startswith(("*, ", "**"))]
    same_places = len(now) >= len(by_place) and all(map(serves, by_place, now))
    all_kept = all(any(serves(old, new) for new in now) for old in then)
    required = [new for new in now if new.removeprefix("*, ").isidentifier()]
    none_newly_needed = all(any(serves(old, new) for old in then) for new in required)
    return not (same_places and all_kept and none_newly_needed)


def serves(old, new):
    """A keyword may become positional too, and a required parameter may gain a default."""
    name = new.partition("=")[0]
    return NEW_DEFAULTS.get(old) == new or old in (new, name, f"*, {new}", f"*, {name}")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_takes_what_it_took(release):
    then, now = json.loads(release.read_bytes()), public_names()
    assert len(then) > 300
    assert then.keys() - now.keys() == set()
    assert {path: now[path] for path in then if breaks(then[path], now[path])} == {}


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (["game", "seat=0", "*, seed=None"], False),
        (["game=None", "seat=0", "seed=None", "*, aim='points'"], False),
        (["game", "*, seat=0", "*, seed=None"], True),
        (["game", "aim='points'", "seat=0", "*, seed=None"], True),
        (["game", "seat=1", "*, seed=None"], True),
        (["game", "seat", "*, seed=None"], True),
        (["game", "seat=0"], True),
        (["game", "seat=0", "*, seed=None", "*, aim"], True),
        (None, True),
    ],
)
def test_a_break_is_told_from_an_extension(now, broken):
    assert breaks(["game", "seat=0", "*, seed=None"], now) is broken


def test_every_released_notebook_is_still_there():
    lists = Path(__file__).parent.glob("notebooks_*.txt")
    names = [name for each in lists for name in each.read_text(encoding="utf-8").splitlines()]
    assert len(names) > 50
    assert [name for name in names if not (shipped() / name).is_file()] == []
