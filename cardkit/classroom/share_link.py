"""Make the link, and its QR code, that a class opens."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qs, urlencode

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES, Activity, lessons, read_activity
from cardkit.classroom.chance.experiment import Experiment
from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.homework.assignment import Assignment, lessons_of
from cardkit.classroom.linked import NewQuery, Seal
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.errors import InputError, whole_number
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page
from cardkit.draw.qr import qr_svg
from cardkit.draw.stills import text_still
from cardkit.lab.one_card import OneCard
from cardkit.ui.panel import Layout, Panel, Shown
from cardkit.ui.rules_form import field, fields


class _Poster(Page, template="classroom/share.html"):
    """What the class is shown. ``own_pages`` has the addresses of the teacher's, by label."""

    activity: Activity
    address: str
    deal: str
    seal: Seal
    own_pages: dict[str, str]
    is_large: bool
    buttons: list[Button]

    @property
    def qr(self) -> Markup:
        return qr_svg(self.address)


class ShareLink(Panel):
    """Choose an activity, rules and a deal code, and get a link to the class's site.

    On that site its address is filled in. Anywhere else, type it or give it as ``site``.

    >>> from cardkit import rage
    >>> ShareLink(rage, "play", site="school.example/cards").address
    'https://school.example/cards/classroom/play.html?game=rage&deal=1&players=4&rules=classic'
    """

    def __init__(
        self,
        game: object,
        activity: str = "play",
        *,
        site: str | None = None,
        layout: Layout = None,
    ) -> None:
        self._first = read_activity(activity).title
        start, query = plain_link(game), os.environ.get("QUERY_STRING", "")
        asked = parse_qs(query).get("activity", [""])[0]
        deal, made_for = start, ACTIVITIES["play"]
        with suppress(InputError):
            link, chosen = read_link(query, start), read_activity(asked or "play")
            start, deal, made_for = link, link.as_read_by(chosen), chosen
            if activity == "play":
                activity = chosen.name
        self._is_large, self._copied = False, ""
        self._lessons, self._check_up = set(start.lessons), start.check_up or not start.lessons
        self._activity = field(
            ipywidgets.Dropdown(
                description="Activity",
                options=[(each.title, name) for name, each in ACTIVITIES.items()],
                value=activity,
            )
        )
        self._site = _text("Your site's address", site or os.environ.get("CARDKIT_SITE", ""))
        self._card = _text("The pupils' card", start.card.name if start.card else "")
        self._trump = _text("Trump card", start.trump.name if start.trump else "")
        self._place = field(ipywidgets.IntText(start.seat + 1, description="Their turn (1 leads)"))
        self._hand = fields(self._card, self._trump, self._place)
        self._top = fields(self._activity, self._site)
        changed = self._window.guarded(self._changed)
        self._form = DealForm(deal, changed, activity=made_for)
        self._activity.observe(self._window.guarded(self._choose_activity), "value")
        for control in (self._site, self._card, self._trump, self._place):
            control.observe(changed, "value")
        self._choose_activity()
        self._is_touched = bool(asked)
        super().__init__(layout)

    @property
    def address(self) -> str:
        """The link as the controls stand. Raises InputError if they make none."""
        link = self._link()
        if not self._site.value.strip():
            raise InputError("Type your site's address above, and press Enter.")
        return link.address(self._site.value, self._activity.value)

    @property
    def _chosen(self) -> Activity:
        return ACTIVITIES[self._activity.value]

    def _link(self) -> Link:
        link, activity = self._form.link, self._chosen
        if not activity.suits(link.game):
            raise InputError(f"This lesson is not made for {link.game.title}. Choose another game.")
        if activity.follows_hand:
            place = whole_number("Their turn", self._place.value, 1, link.players or 2)
            hand = urlencode({"card": self._card.value, "trump": self._trump.value})
            return Experiment(replace(read_link(hand, link), seat=place - 1)).link
        if activity.follows_homework:
            chosen = tuple(sorted(self._lessons & lessons_of(link.game).keys()))
            if not chosen and not self._check_up:
                raise InputError("Choose at least one lesson, or a check-up.")
            link = replace(link, lessons=chosen, check_up=self._check_up)
            Assignment.of(link)
        return link

    def _choose_activity(self, _change: object = None) -> None:
        self._form.fit_to(self._chosen)
        if self._chosen.follows_hand:
            card, trump = self._form.game.feature(OneCard).example
            self._card.value = self._card.value or card.name
            self._trump.value = self._trump.value or trump.name
        self._changed()

    def _changed(self, _change: object = None) -> None:
        self._is_touched = True

    def _toggle_lesson(self, number: int) -> None:
        self._lessons ^= {number}
        self._changed()

    def _toggle_check_up(self) -> None:
        self._check_up = not self._check_up
        self._changed()

    def _enlarge(self) -> None:
        self._is_large = not self._is_large

    def _copy(self) -> None:
        self._copied = self.address

    def _save(self) -> None:
        self._window.download("class-link.svg", qr_svg(self.address), "image/svg+xml")

    def _page(self) -> Shown:
        try:
            poster: Page = self._poster()
        except InputError as error:
            poster = Message(str(error), "bad" if self._site.value.strip() else "info")
        return [
            self._top,
            self._form,
            self._hand if self._chosen.follows_hand else None,
            self._homework() if self._chosen.follows_homework else None,
            NewQuery(self._own_query()),
            poster,
        ]

    def _homework(self) -> Page:
        lessons = [
            Button(
                f"{n}. {each.title}", partial(self._toggle_lesson, n), pressed=n in self._lessons
            )
            for n, each in lessons_of(self._form.game).items()
        ]
        check_up = Button("A check-up", self._toggle_check_up, pressed=self._check_up)
        return Group([*lessons, check_up], "ck-row ck-homework-choices", label="What to set")

    def _poster(self) -> Page:
        activity, address, link = self._chosen, self.address, self._link()
        shown, deal, site, own = link, link.in_words(activity), self._site.value, {}
        if activity.follows_homework:
            assignment = Assignment.of(link)
            shown, deal = assignment.link, assignment.title
            if activity.name == "homework":
                own["mark this homework"] = link.address(site, "marks")
        elif activity.lesson:
            for each in lessons()[activity.lesson][1:]:
                if each != activity:
                    own[each.title.partition(": ")[2].lower()] = link.address(site, each.name)
            marked = Link(link.rules, link.code, exit_question=activity.lesson)
            own["mark the exit question"] = marked.address(site, "marks")
        buttons = [Button("Show it large", self._enlarge, pressed=self._is_large)]
        if not self._is_large:
            label = "Copied" if self._copied == address else "Copy the link"
            buttons += [
                Button(label, self._copy, copy=address),
                Button("Save the QR code", self._save),
            ]
        seal = Seal(shown.seal(activity))
        return _Poster(activity, address, deal, seal, own, self._is_large, buttons)

    def _own_query(self) -> str:
        """The form as a query for this page's address, so that it is there after a reload.

        The page's links hand the query on. So it names the lesson's exit question, for the marks
        page, and leaves out a number of players that the teacher did not choose.
        """
        if not self._is_touched:
            return ""
        try:
            link = replace(self._link(), exit_question=self._chosen.lesson or 0)
        except InputError:
            return ""
        if not self._form.has_own_players:
            link = replace(link, players=None)
        return f"{link.query}&activity={self._chosen.name}"

    def _summary(self) -> str:
        return f"A link and QR code for a class: {self._first}"

    def _still(self) -> Markup:
        steps = ["Choose the activity, the rules and a deal code.", "Project the QR code."]
        return text_still(self._summary(), steps, buttons=["Activity", "Rules", "Deal code"])


def _text(label: str, value: str) -> ipywidgets.Text:
    return field(ipywidgets.Text(value, description=label, continuous_update=False))
