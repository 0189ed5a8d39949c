"""Web addresses: a site's own, and the limit on any link to one of its pages."""

import re
from urllib.parse import quote, urlsplit

from cardkit.core.errors import InputError, quoted

LONGEST = 2000
"""In characters. Some mail programs and browsers cut a longer link."""

LONGEST_SITE = 300


def read_site(given: object) -> str:
    """A site's address, ending in a slash. The address of one of its pages will do.

    >>> read_site(" school.example/cards/index.html ")
    'https://school.example/cards/'
    """
    refusal = InputError(
        f"{quoted(given)} is not a site's address. One looks like https://school.example/cards/ "
        f"and has at most {LONGEST_SITE} characters."
    )
    if not isinstance(given, str) or len(given) > LONGEST_SITE:
        raise refusal
    text = given.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        path = re.sub(r"(/classroom)?/[^/]*\.html$", "", parts.path).rstrip("/")
        path = quote(path, safe="/%~")
    except ValueError:
        raise refusal from None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.-]+(:\d+)?", parts.netloc):
        raise refusal
    return f"{parts.scheme}://{parts.netloc}{path}/"
