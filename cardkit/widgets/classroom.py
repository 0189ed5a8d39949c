"""For a class: the projector, links, the pupils' activities, homework and things to print.

Each activity takes its rules and deal code from the link that opened the page, or from ``link=``.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    "cardkit",
    submod_attrs={
        "classroom.chance.widgets": ["ChanceExperiment", "ClassTally", "CountTheCases", "WhichBid"],
        "classroom.class_table": ["ClassTable"],
        "classroom.homework.hand_in": ["HandIn"],
        "classroom.homework.marks": ["Marks"],
        "classroom.house_rule.widget": ["HouseRuleTest"],
        "classroom.printables.widget": ["Printables"],
        "classroom.projector.widget": ["Projector"],
        "classroom.rulings.widget": ["ReadTheRules"],
        "classroom.share_link": ["ShareLink"],
    },
)
