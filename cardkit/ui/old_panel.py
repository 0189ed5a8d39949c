"""``Panel``, the base of every widget, and what a widget says when one of its handlers raises."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec

import ipywidgets
from markupsafe import Markup

from cardkit.core.errors import IllegalMove, InputError
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render

P = ParamSpec("P")


def trouble(error: Exception) -> Markup:
    """An error as a message. Ours are written for people; any other is named, for reporting."""
    if isinstance(error, InputError | IllegalMove):
        text = str(error)
    else:
        text = f"Something went wrong ({type(error).__name__}: {error})."
    return render("old_message.html", text=text, tone="bad")


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A column of widgets that also reads well in a saved notebook.

    A subclass calls ``super().__init__(*children)``, may change them with ``_lay_out``, and writes
    ``_summary`` and usually ``_still``. It wraps each handler of a stock control in ``_guarded``;
    a ``Surface`` guards its own. The style sheets come with a ``Surface``, so hold at least one.
    """

    def __init__(self, *children: ipywidgets.Widget) -> None:
        super().__init__()
        self._notice = ipywidgets.HTML(layout={"display": "none"})
        for name in ("ck", "ck-panel", "mathjax_ignore"):
            self.add_class(name)
        self._lay_out(*children)

    def _summary(self) -> str:
        """The ``repr``: what the widget was made to show. It must be the same in every run, so it
        holds no progress, stored state, address or time."""
        raise NotImplementedError

    def _still(self) -> Markup:
        """The picture for a saved notebook, from ``draw.stills``."""
        title, *lines = self._summary().splitlines()
        return text_still(title, lines)

    def _lay_out(self, *children: ipywidgets.Widget) -> None:
        self.children = (*children, self._notice)

    def _clear_notice(self) -> None:
        self._notice.value, self._notice.layout.display = "", "none"

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Show an error as a message at the foot of the panel, until the next guarded step."""
        self._clear_notice()
        try:
            yield
        except Exception as error:
            self._notice.value, self._notice.layout.display = str(trouble(error)), None

    def _guarded(self, handler: Callable[P, object]) -> Callable[P, None]:
        """``handler`` inside ``_guard``, for ``on_click`` and ``observe``."""

        def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
            with self._guard():
                handler(*args, **kwargs)

        return guarded

    def __repr__(self) -> str:
        return self._summary()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        live = super()._repr_mimebundle_(**kwargs)
        return {**live, "text/plain": repr(self), "text/html": str(self._still())}
