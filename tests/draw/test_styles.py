"""What holds for every style sheet in the package."""

from pathlib import Path

import cardkit


def test_hover_styles_are_for_a_mouse_only():
    """On a touch screen the last thing tapped stays hovered, and looks like the next answer."""
    sheets = Path(cardkit.__file__).parent.rglob("*.css")
    blocks = [block for sheet in sheets for block in sheet.read_text("utf-8").split("\n@")]
    rules = [
        (block.startswith("media (hover: hover)") and (at == 0 or line.startswith(" ")), line)
        for block in blocks
        for at, line in enumerate(block.splitlines())
        if ":hover" in line
    ]
    assert rules
    assert [line for is_guarded, line in rules if not is_guarded] == []
