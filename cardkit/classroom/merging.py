"""A three-way merge of JSON, for work that two tabs have both gone on with."""

from itertools import chain, repeat
from typing import Any

# Counts of progress, of which the higher is the later.
_PROGRESS = ("deals", "sorted")
# Where a tab is, which another tab must not move.
_PLACES = ("at", "pupil")


def merged(before: Any, mine: Any, theirs: Any, name: str = "") -> Any:
    """Both sets of changes to ``before``. Where they clash, mine is the later, and stands.

    >>> merged({"answers": [None, None]}, {"answers": ["Ada", None]}, {"answers": [None, "Ben"]})
    {'answers': ['Ada', 'Ben']}
    >>> merged({"deals": 2}, {"deals": 3}, {"deals": 20})
    {'deals': 20}
    """
    if name in _PLACES:
        return mine
    if mine == before and not isinstance(mine, dict):
        return theirs
    if theirs == before or type(mine) is not type(theirs):
        return mine
    if isinstance(mine, dict):
        base = before if isinstance(before, dict) else {}
        changes = {
            key: merged(base.get(key), mine.get(key), theirs.get(key), key) for key in theirs
        }
        dropped = base.keys() - mine.keys()
        return {key: value for key, value in (mine | changes).items() if key not in dropped}
    if isinstance(mine, list):
        # A list of records is a log, which both add to. Any other has a place for each answer.
        if len(mine) != len(theirs) or any(isinstance(each, dict | list) for each in mine):
            return theirs + [each for each in mine if each not in theirs]
        earlier = chain(before if isinstance(before, list) else (), repeat(None))
        return list(map(merged, earlier, mine, theirs))
    return max(mine, theirs) if name in _PROGRESS else mine
