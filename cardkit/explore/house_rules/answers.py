"""The house-rule lab's answers, in words and charts. Of two trials, the first is the original."""

from collections.abc import Mapping, Sequence

from cardkit.core.estimate import Change
from cardkit.draw.chart import Bar, bar_chart
from cardkit.explore.house_rules.trials import CharacterContest, winners_chart
from cardkit.explore.panel import Section
from cardkit.lab.arguments import NEW_CARDS, deal_alike
from cardkit.lab.measures import Measured, Trial, labels

_SERIES = ("usual rules", "your rule")


def about_characters(contests: Sequence[CharacterContest], *, introduce: bool) -> Section:
    chart = winners_chart(contests, _SERIES[: len(contests)])
    who = " ".join(f"{each.name} {each.habit}." for each in contests[0].cast) if introduce else ""
    return Section(chart=chart, heading="Who wins?", note=who)


def verdicts(found: Measured, changes: Mapping[str, Change], *, has_rule: bool) -> list[Section]:
    words, sections = labels(found.rules), []
    for name, verdict in found.verdicts.items():
        moved = [_moved(words[name], changes)] if has_rule else []
        sections.append(Section([str(verdict), *moved], heading=verdict.question))
    return sections


def about_play(trials: Sequence[Trial], changes: Mapping[str, Change]) -> Section:
    one, other = trials[0], trials[-1]
    said, chart, bids = [], None, [each.bids for each in trials]
    if bids[0]:
        bars = {bid: [Bar.of(each[bid]) for each in bids] for bid in bids[0]}
        chart = bar_chart(
            "How often each number is bid",
            bars,
            series=_SERIES[: len(trials)],
            percent=True,
            covering=[0.5],
        )
    if one is not other:
        shown = ("Average bid", "Bids made", "Cards left in a hand")
        said += [_moved(label, changes) for label in shown if label in changes]
        said.append(f"The winner changes in {one.winner_changes(other)} of the games.")
        if not deal_alike(one.setting.rules, other.setting.rules, one.setting.players):
            said.append(NEW_CARDS)
    said.append(_seat_advantage(trials))
    return Section(said, chart, heading="What do players bid?" if chart else "How do they play?")


def figures(found: dict[str, Change], *, has_rule: bool) -> Section:
    rows: list[Sequence[object]] = [("Measure", "Usual", "Yours", "Difference")]
    rows += [(label, m.original, m.changed, m.difference) for label, m in found.items()]
    return Section(
        rows=rows if has_rule else [each[:2] for each in rows], heading="All the figures"
    )


def _moved(label: str, changes: Mapping[str, Change]) -> str:
    change, what = changes[label], f"“{label}”"
    before, after, difference = change.original.value, change.changed.value, change.difference
    forms = (".0%", ".1%") if difference.is_share else (".1f", ".2f")
    look_alike = format(before, forms[0]) == format(after, forms[0])
    if 0 not in difference:
        way, form = "up" if difference.low > 0 else "down", forms[look_alike]
        return f"{what} goes {way}, from {before:{form}} to {after:{form}}."
    if look_alike:
        return f"{what} stays at about {after:{forms[0]}}."
    return f"{what} goes from {before:{forms[0]}} to {after:{forms[0]}}, which may be luck."


def _seat_advantage(trials: Sequence[Trial]) -> str:
    """An edge that the original rules give too must not read as the house rule's doing."""
    before, after = trials[0].seats, trials[-1].seats
    seat = max(after, key=lambda each: after[each].value)
    if after[seat].low <= 1 / len(after):
        return "No seat clearly wins more than its share."
    usually = f", against {before[seat]} under the usual rules" if len(trials) > 1 else ""
    return f"The {seat} seat wins most: {after[seat]} of the games{usually}."
