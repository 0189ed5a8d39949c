"""Write docs/rules/<game>.md from each game's rulebook and options."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.options import Option, options, presets
from cardkit.core.rule import Basis
from cardkit.learn.rulebook import entries as rulebook
from cardkit.learn.rulebook.contract import Handbook

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "rules"
_TEMPLATE = Path(__file__).with_name("rulebook.md.jinja")


def _allowed(option: Option) -> str:
    if option.language:
        return "a [formula](../guide/scoring.md), or `''` for none"
    match option.default:
        case bool():
            return "`False`, `True`"
        case int():
            return f"{option.low} to {option.high}"
        case str():
            return ", ".join(f"`{choice!r}`" for choice in option.choices)
    return f"a list of numbers, each {option.low} to {option.high}"


def page(game: Descriptor) -> str:
    rules = game.rules()
    editions = {name: rules.preset(name) for name in presets(rules)}
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    return environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        game=game,
        handbook=game.feature(Handbook),
        bases=list(Basis),
        chapters=rulebook.chapters(rules),
        rulings=rulebook.rulings(rules),
        options=options(rules),
        allowed=_allowed,
        editions=editions,
        varying=[
            option
            for option in options(rules)
            if any(getattr(each, option.name) != option.default for each in editions.values())
        ],
    )


def main() -> None:
    for game in shipped_games():
        (FOLDER / f"{game.name}.md").write_text(page(game), encoding="utf-8")


if __name__ == "__main__":
    main()
