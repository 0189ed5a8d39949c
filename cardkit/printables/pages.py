"""The frame around every printable."""

from markupsafe import Markup

from cardkit.draw.templating import render, stylesheet


def page(title: str, template: str, *styles: str, **data: object) -> Markup:
    """A whole HTML file, which asks for nothing from the network."""
    css = stylesheet(*(styles or ("chart.css", "print/classroom.css")))
    return render("print/page.html", title=title, css=css, body=render(template, **data))
