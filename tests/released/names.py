"""Lists the documented names and their parameters: `python -m tests.released.names > FILE`."""

import importlib
import inspect
import json
import re
import typing
from pathlib import Path

import cardkit

PACKAGES = [
    *("cardkit", "cardkit.rage", "cardkit.own_trumps", "cardkit.bots", "cardkit.learn"),
    *("cardkit.lab", "cardkit.plots", "cardkit.widgets"),
    *("cardkit.widgets.labs", "cardkit.widgets.classroom"),
]


def parameters(thing):
    """Each as it is written: `seat`, `seat=0`, `*hands`, and `*, seat=0` if it is keyword-only."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return None
    written = []
    for each in inspect.signature(thing).parameters.values():
        text = str(each.replace(annotation=each.empty, default=each.empty))
        if each.default is not each.empty:
            plain = isinstance(each.default, int | float | str | tuple | None)
            text += f"={each.default!r}" if plain else "=..."
        written.append(f"*, {text}" if each.kind is each.KEYWORD_ONLY else text)
    return written


def members(path, kind):
    """What our own classes give to `kind`. For a game, that takes in its views."""
    found = {}
    foreign = [base for base in kind.__mro__ if base.__module__.startswith("ipywidgets.")]
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("cardkit."):
            for name in {*vars(base), *inspect.get_annotations(base)}:
                member = getattr(kind, name, None)
                is_inherited = any(name in vars(each) for each in foreign)
                if not name.startswith("_") and not is_inherited:
                    found[f"{path}.{name}"] = (
                        parameters(member) if inspect.isroutine(member) else None
                    )
                if name == "view" and inspect.isfunction(member):
                    found |= result_members(f"{path}.view", member)
    return found


def result_members(path, function):
    result = function.__annotations__.get("return")
    if isinstance(result, str):
        result = function.__globals__.get(result)
    is_class = inspect.isclass(result) and not typing.get_origin(result)
    return members(f"{path}()", result) if is_class else {}


def public_names():
    found = {}
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            path, thing = f"{package.__name__}.{name}", getattr(package, name)
            found[path] = parameters(thing)
            if inspect.isclass(thing):
                found |= members(path, thing)
            elif package.__name__ == "cardkit.learn":
                continue  # The docs show a goal only as something to give to a Puzzle.
            elif inspect.isfunction(thing) and name not in ("position", "load"):
                found |= result_members(path, thing)
    return dict(sorted(found.items()))


def documented_names():
    """The public names whose last word is somewhere in the code that the user docs show."""
    root = Path(cardkit.__file__).parents[1]
    pages = [root / "README.md", *root.glob("docs/*/*.md")]
    text = "".join(page.read_text("utf-8") for page in pages if page.parent.name != "development")
    code = " ".join(re.findall(r"```.*?```|`[^`]*`", text, re.DOTALL))
    words = set(re.findall(r"\w+", code))
    return {path: each for path, each in public_names().items() if path.split(".")[-1] in words}


if __name__ == "__main__":
    rows = (f"{json.dumps(path)}: {json.dumps(each)}" for path, each in documented_names().items())
    print("{\n" + ",\n".join(rows) + "\n}")
