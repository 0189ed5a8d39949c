"""What a widget says when one of its handlers raises."""

from markupsafe import Markup

from cardkit.core.errors import IllegalMove, InputError
from cardkit.draw.templating import render


def trouble(error: Exception) -> Markup:
    """Our own errors are written for people. Any other is named, so that it can be reported."""
    if isinstance(error, InputError | IllegalMove):
        text = str(error)
    else:
        text = f"Something went wrong ({type(error).__name__}: {error})."
    return render("message.html", text=text, tone="bad")
