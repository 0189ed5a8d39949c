"""Lists the public names and their parameters: `python -m tests.released.names > FILE`."""

import importlib
import inspect
import json
import typing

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
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("cardkit."):
            for name in {*vars(base), *inspect.get_annotations(base)}:
                member = getattr(kind, name, None)
                if not name.startswith("_"):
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
            elif inspect.isfunction(thing) and name not in ("position", "load"):
                found |= result_members(path, thing)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    rows = (f"{json.dumps(path)}: {json.dumps(each)}" for path, each in public_names().items())
    print("{\n" + ",\n".join(rows) + "\n}")
