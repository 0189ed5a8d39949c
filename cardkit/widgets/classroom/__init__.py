"""For a class: the projector, links, the pupils' activities and things to print.

Each activity takes its rules and deal code from the link that opened the page, or from ``link=``.
"""

from typing import TYPE_CHECKING

from cardkit.core.exports import export

if TYPE_CHECKING:
    from cardkit.widgets.classroom._class_table import ClassTable
    from cardkit.widgets.classroom._class_tally import ClassTally
    from cardkit.widgets.classroom._count_the_cases import CountTheCases
    from cardkit.widgets.classroom._experiment import ChanceExperiment
    from cardkit.widgets.classroom._house_rule import HouseRuleTest
    from cardkit.widgets.classroom._printables import Printables
    from cardkit.widgets.classroom._projector import Projector
    from cardkit.widgets.classroom._read_the_rules import ReadTheRules
    from cardkit.widgets.classroom._share_link import ShareLink
    from cardkit.widgets.classroom._which_bid import WhichBid

__all__ = [
    "ChanceExperiment",
    "ClassTable",
    "ClassTally",
    "CountTheCases",
    "HouseRuleTest",
    "Printables",
    "Projector",
    "ReadTheRules",
    "ShareLink",
    "WhichBid",
]

_HOMES = {
    "ChanceExperiment": "._experiment",
    "ClassTable": "._class_table",
    "ClassTally": "._class_tally",
    "CountTheCases": "._count_the_cases",
    "HouseRuleTest": "._house_rule",
    "Printables": "._printables",
    "Projector": "._projector",
    "ReadTheRules": "._read_the_rules",
    "ShareLink": "._share_link",
    "WhichBid": "._which_bid",
}


def __getattr__(name: str) -> object:
    return export(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
