"""A scene as live HTML, together with what each of its buttons means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from cardkit.core.scene import Choice, Click, Scene, Spot
from cardkit.draw.prose import other_seats
from cardkit.draw.templating import render

Tone = Literal["info", "good", "bad"]


@dataclass(frozen=True, slots=True)
class DrawnScene:
    """A scene's HTML. ``clicks`` gives the meaning of each ``data-act`` in ``html``."""

    html: Markup
    clicks: Mapping[str, Click]


def draw_scene(
    scene: Scene,
    *,
    live: bool = True,
    message: str = "",
    tone: Tone = "info",
    detail: str = "",
    inset: Markup | None = None,
) -> DrawnScene:
    """The table, with a message under the hand and a smaller ``detail`` such as the rule.

    An ``inset``, such as a round's result, lies on the felt in place of an empty hand. Unless the
    scene is ``live``, nothing in it can be clicked.
    """
    clicks: dict[str, Click] = {}

    def act_for(item: Spot | Choice) -> str:
        # Named for what is clicked, not for its place, so that it means the same after a redraw.
        if not live or item.click is None:
            return ""
        if isinstance(item, Choice):
            act = f"choice:{item.label}"
        else:
            act = f"card:{item.key or (item.face.name if item.face else '')}"
        while act in clicks:
            act += "+"
        clicks[act] = item.click
        return act

    html = render(
        "old_scene.html",
        scene=scene,
        live=live,
        others=other_seats(scene),
        act_for=act_for,
        message=message,
        tone=tone,
        detail=detail,
        inset=inset,
    )
    return DrawnScene(html, clicks)
