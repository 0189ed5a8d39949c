"""Make the link, and its QR code, that a class opens."""

import os
from dataclasses import replace
from urllib.parse import urlencode

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES, read_activity
from cardkit.classroom.chance.experiment import Experiment
from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.panels import plain_link
from cardkit.core.errors import InputError, whole_number
from cardkit.draw.qr import qr_svg
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.lab.one_card import OneCard
from cardkit.ui.panel import Panel
from cardkit.ui.rules_form import field, fields
from cardkit.ui.surface import Surface


class ShareLink(Panel):
    """Choose an activity, rules and a deal code, and get a link to the class's site.

    On that site its address is filled in. Anywhere else, type it or give it as ``site``.

    >>> from cardkit import rage
    >>> ShareLink(rage, "play", site="school.example/cards").address
    'https://school.example/cards/classroom/play.html?game=rage&deal=1&players=4&rules=classic'
    """

    def __init__(self, game: object, activity: str = "play", *, site: str | None = None) -> None:
        self._first = read_activity(activity).title
        self._surface, self._is_large = Surface(), False
        self._activity = field(
            ipywidgets.Dropdown(
                description="Activity",
                options=[(each.title, name) for name, each in ACTIVITIES.items()],
                value=activity,
            )
        )
        self._site = _text("Your site's address", site or os.environ.get("CARDKIT_SITE", ""))
        self._card, self._trump = _text("The pupils' card", ""), _text("Trump card", "")
        self._place = field(ipywidgets.IntText(1, description="Their turn (1 leads)"))
        self._hand = fields(self._card, self._trump, self._place)
        self._form = DealForm(plain_link(game), self._draw)
        super().__init__(fields(self._activity, self._site), self._form, self._hand, self._surface)
        self._activity.observe(self._choose_activity, "value")
        for control in (self._site, self._card, self._trump, self._place):
            control.observe(self._draw, "value")
        self._choose_activity()

    @property
    def address(self) -> str:
        """The link as the controls stand. Raises InputError if they make none."""
        link, activity = self._form.link, ACTIVITIES[self._activity.value]
        if not activity.suits(link.game):
            raise InputError(f"This lesson is not made for {link.game.title}. Choose another game.")
        if activity.follows_hand:
            link = self._with_hand(link)
        if not self._site.value.strip():
            raise InputError("Type your site's address above, and press Enter.")
        return link.address(self._site.value, self._activity.value)

    def _with_hand(self, link: Link) -> Link:
        place = whole_number("Their turn", self._place.value, 1, link.players or 2)
        hand = urlencode({"card": self._card.value, "trump": self._trump.value})
        return Experiment(replace(read_link(hand, link), seat=place - 1)).link

    def _choose_activity(self, _change: object = None) -> None:
        activity = ACTIVITIES[self._activity.value]
        self._hand.layout.display = None if activity.follows_hand else "none"
        game = activity.game()
        if activity.follows_hand and not self._card.value:
            card, trump = game.feature(OneCard).example
            self._card.value, self._trump.value = card.name, trump.name
        if activity.players:
            self._form.set_up(game, activity.players)
        self._form.offer(players=activity.follows_players, rules=activity.follows_rules)
        self._draw()

    def _draw(self, _change: object = None) -> None:
        try:
            address = self.address
        except InputError as error:
            tone = "bad" if self._site.value.strip() else "info"
            self._surface.show(render("message.html", text=error, tone=tone), announce=str(error))
            return
        page = render(
            "classroom/share.html",
            address=address,
            qr=qr_svg(address),
            title=ACTIVITIES[self._activity.value].title,
            code=self._form.link.code,
            is_large=self._is_large,
        )
        self._surface.show(page, self._act)

    def _act(self, act: str) -> None:
        if act == "save":
            self._surface.download("class-link.svg", qr_svg(self.address), "image/svg+xml")
        else:
            self._is_large = not self._is_large
            self._draw()

    def _summary(self) -> str:
        return f"A link and QR code for a class: {self._first}"

    def _still(self) -> Markup:
        steps = ["Choose the activity, the rules and a deal code.", "Project the QR code."]
        return text_still(self._summary(), steps, buttons=["Activity", "Rules", "Deal code"])


def _text(label: str, value: str) -> ipywidgets.Text:
    return field(ipywidgets.Text(value, description=label, continuous_update=False))
