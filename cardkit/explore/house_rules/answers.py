"""The house-rule lab's answers, in words and charts. Of two trials, the first is the original."""

from collections.abc import Sequence
from dataclasses import replace
from operator import sub

from cardkit.core.estimate import Change, Estimate, mean_of, proportion, share_of
from cardkit.draw.chart import Bar, bar_chart
from cardkit.explore.house_rules.trials import CharacterContest, EqualTable, winners_chart
from cardkit.explore.panel import Section
from cardkit.lab.arguments import NEW_CARDS, deal_alike
from cardkit.lab.reports import ordinal

_SERIES = ("usual rules", "your rule")


def about_skill(contests: Sequence[CharacterContest], *, introduce: bool) -> Section:
    now, skilled = contests[-1], contests[-1].cast[0].name
    said = [now.verdict]
    if len(contests) > 1:
        before, after = (each.share(skilled) for each in contests)
        way = "more" if after.low > before.high else "less" if after.high < before.low else ""
        said.append(
            f"{skilled} wins {after.value:.0%} under your rule and {before.value:.0%} without it: "
            + (f"skill counts for {way}." if way else "no clear change.")
        )
    chart = winners_chart(contests, _SERIES[: len(contests)])
    who = " ".join(f"{each.name} {each.habit}." for each in now.cast) if introduce else ""
    return Section(said, chart, heading="Is skill rewarded?", note=who)


def about_dull_plans(contests: Sequence[CharacterContest]) -> Section:
    now = contests[-1]
    skilled, fair = now.cast[0].name, 1 / len(now.cast)
    best = max((each for each in now.cast if each.dull), key=lambda each: now.wins[each.name])
    theirs, ours = now.share(best.name), now.share(skilled)
    if theirs.low > ours.high:
        verdict = f"Yes: {best.name} beats {skilled}."
    elif theirs.high >= ours.low:
        verdict = f"It may: {best.name} does about as well as {skilled}."
    elif theirs.low > fair:
        verdict = f"No, but {best.name} wins more than a fair share."
    else:
        verdict = f"No: {skilled} is well ahead."
    how = f"{best.name} {best.habit}. That wins {theirs} of the games."
    return Section([verdict, how], heading="Does one dull plan win?")


def about_play(tables: Sequence[EqualTable]) -> Section:
    first, said, chart = tables[0], [], None
    if first.bids:
        said.append(_moved("The average bid", [each.figures["Average bid"] for each in tables]))
        said.append(_moved("The share of bids of 0", [each.bids["0"] for each in tables], True))
        bars = {bid: [Bar.of(share_of(each.bids[bid])) for each in tables] for bid in first.bids}
        chart = bar_chart(
            "How often each number is bid",
            bars,
            series=_SERIES[: len(tables)],
            percent=True,
            covering=[0.5],
        )
    if first.measure:
        label = first.measure.label
        said.append(
            _moved(f"“{label}”", [each.figures[label] for each in tables], label in first.shares)
        )
    return Section(said, chart, heading="What do players bid?" if chart else "How do they play?")


def about_closeness(tables: Sequence[EqualTable]) -> Section:
    """Judged by comebacks, as a gap in points grows with the numbers and not only with luck."""
    said = []
    if all("Won from behind" in each.figures for each in tables):
        comebacks, changes = (
            [each.figures[label] for each in tables]
            for label in ("Won from behind", "Lead changes")
        )
        if len(tables) > 1:
            verdicts = (
                "No clear change.",
                "Closer than before.",
                "Less close than before.",
            )
            said.append(verdicts[_direction(_difference(comebacks))])
        said.append(_moved("The share of games won from behind at halfway", comebacks, True))
        said.append(_moved("The number of lead changes", changes))
    if len(tables) > 1:
        one, other = tables
        said.append(f"The winner changes in {winner_changes(tables)} of the games.")
        if not deal_alike(one.rules, other.rules, len(one.bots)):
            said.append(NEW_CARDS)
    said.append(_seat_advantage(tables))
    return Section(said, heading="How close is the game?")


def measures(tables: Sequence[EqualTable]) -> dict[str, Change]:
    """Each measure that both rule sets have, by its label."""
    found = {}
    for label in tables[0].figures:
        if label in tables[-1].figures:
            series, is_share = [each.figures[label] for each in tables], label in tables[0].shares
            means = [(share_of if is_share else mean_of)(each) for each in series]
            gap = replace(_difference(series), is_share=is_share)
            found[label] = Change(means[0], means[-1], gap)
    return found


def figures(found: dict[str, Change], *, has_rule: bool) -> Section:
    rows: list[Sequence[object]] = [("Measure", "Usual", "Yours", "Difference")]
    rows += [(label, m.original, m.changed, m.difference) for label, m in found.items()]
    return Section(
        rows=rows if has_rule else [each[:2] for each in rows], heading="All the figures"
    )


def winner_changes(tables: Sequence[EqualTable]) -> Estimate:
    """The share of deals that end with a different winner, or a different tie."""
    before, after = tables[0].winners, tables[-1].winners
    changed = sum(one != other for one, other in zip(before, after, strict=True))
    return proportion(changed / len(before), len(before))


def _difference(series: Sequence[Sequence[float]]) -> Estimate:
    return mean_of(list(map(sub, series[-1], series[0])))


def _direction(difference: Estimate) -> int:
    return (difference.low > 0) - (difference.high < 0)


def _moved(what: str, series: Sequence[Sequence[float]], is_share: bool = False) -> str:
    """
    >>> _moved("The bid", [[1, 2, 3], [2, 3, 4]])
    'The bid goes up, from 2.0 to 3.0.'
    """
    before, after = (sum(each) / len(each) for each in (series[0], series[-1]))
    forms = (".0%", ".1%") if is_share else (".1f", ".2f")
    form = forms[format(before, forms[0]) == format(after, forms[0]) and before != after]
    if len(series) == 1:
        return f"{what} is {before:{form}}."
    if way := ("", "up", "down")[_direction(_difference(series))]:
        return f"{what} goes {way}, from {before:{form}} to {after:{form}}."
    if format(before, forms[0]) == format(after, forms[0]):
        return f"{what} stays at about {after:{forms[0]}}."
    return f"{what} goes from {before:{form}} to {after:{form}}, which may be luck."


def _seat_advantage(tables: Sequence[EqualTable]) -> str:
    """An edge that the original rules give too must not read as the house rule's doing."""
    seats = range(len(tables[0].bots))
    before, after = (
        [share_of([(seat in won) / len(won) for won in each.winners]) for seat in seats]
        for each in (tables[0], tables[-1])
    )
    seat = max(seats, key=lambda each: after[each].value)
    if after[seat].low <= 1 / len(seats):
        return "No seat clearly wins more than its share."
    usually = f", against {before[seat]} under the usual rules" if len(tables) > 1 else ""
    return f"The {ordinal(seat + 1)} seat wins most: {after[seat]} of the games{usually}."
