"""The course as web pages: served by Voila for ``cardkit app``, or built for ``cardkit site``."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
JUPYTER = Path(__file__).with_name("jupyter")
