from cardkit.classroom.homework.exercise import Exercise


def test_an_exercises_markdown_is_shown_without_links_or_markup_of_its_own():
    text = "Take **two**, so 2 * 3.\n\nSee [trump](03_trump.ipynb#Trump), <i>Zoë</i>."
    assert Exercise("Title", {}, text).prose.splitlines() == [
        "<p>Take <strong>two</strong>, so 2 * 3.</p>",
        "<p>See trump, &lt;i&gt;Zoë&lt;/i&gt;.</p>",
    ]
