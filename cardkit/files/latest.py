"""A record that holds the work on each of the latest links, and forgets older ones."""

from cardkit.files.plain_json import Record

_MOST_LINKS = 10


def with_latest(kept: Record, link: str, work: object) -> Record:
    """
    >>> with_latest({"a": 1, "b": 2}, "a", 3)
    {'b': 2, 'a': 3}
    """
    others = [item for item in kept.items() if item[0] != link]
    return dict([*others, (link, work)][-_MOST_LINKS:])
