import re

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from cardkit import InputError
from cardkit.site.publish import pupils_course, write_pages
from tests.notebook_files import code, write_notebook


def publish(tmp_path, *added):
    write_pages(pupils_course(tmp_path / "course", list(added)), tmp_path / "site")
    files = (path for path in (tmp_path / "site").rglob("*") if path.is_file())
    return {
        path.relative_to(tmp_path / "site").as_posix(): path.read_text(encoding="utf-8")
        for path in files
    }


def test_the_order_of_the_course_needs_no_games_name(tmp_path):
    expected = [
        *("start_here", "about"),
        *(f"whist/{name}" for name in ("tonight", "01_a", "10_b", "check_up", "play", "extra")),
        *("hearts/play", "labs/z_first", "labs/bids", "classroom/index", "art/cards"),
    ]
    for name in expected:
        settings = {"order": 1} if "first" in name else {}
        text = "# [A](whist/play.ipynb) [B](hearts/play.ipynb)"
        write_notebook(tmp_path / f"{name}.ipynb", text, **settings)
    assert [str(each.name.with_suffix("")) for each in pupils_course(tmp_path, [])] == expected


def test_previous_and_next_never_lead_from_one_folder_into_another(tmp_path):
    for name in ("classroom/a", "classroom/homework", "python/engine"):
        write_notebook(tmp_path / f"course/{name}.ipynb", "# A")
    site = publish(tmp_path)
    assert re.findall(r'<a rel="(\w+)"', site["classroom/homework.html"]) == ["prev"]
    assert "<a rel=" not in site["python/engine.html"]


def test_what_is_for_teachers_stays_off_the_site(tmp_path):
    course = tmp_path / "course"
    write_notebook(course / "key.ipynb", "# SECRET key", audience="teacher")
    aside = new_markdown_cell("SECRET answer", metadata={"tags": ["teacher"]})
    write_notebook(course / "task.ipynb", "# Task\nSee [the key](key.ipynb#SECRET-key).", aside)
    site = publish(tmp_path)
    assert set(site) == {".nojekyll", "index.html", "contents.html", "task.html"}
    assert "SECRET" not in "".join(site.values())
    assert "See the key." in site["task.html"]


def test_a_misspelt_audience_is_refused_rather_than_published(tmp_path):
    write_notebook(tmp_path / "course/key.ipynb", "# Key", audience="teachers")
    with pytest.raises(InputError, match="unknown audience"):
        publish(tmp_path)


def test_links_lead_to_pages_and_only_files_beside_the_notebooks_are_published(tmp_path):
    write_notebook(tmp_path / "course/a.ipynb", "# A\n## Who leads")
    text = "# B\n[a](../a.ipynb#Who-leads) ![b](my%20b.svg) [c](../../c.txt) [d](.d)"
    write_notebook(tmp_path / "course/game/b.ipynb", text)
    for name in ("course/game/my b.svg", "c.txt", "course/game/.d", "course/game/unused.csv"):
        (tmp_path / name).write_text("file", encoding="utf-8")
    site = publish(tmp_path)
    assert set(site) - {"contents.html"} == {
        ".nojekyll",
        "index.html",
        "a.html",
        "game/b.html",
        "game/my b.svg",
    }
    assert '<a href="../a.html#Who-leads">a</a>' in site["game/b.html"]
    assert '<a rel="prev" href="../a.html">' in site["game/b.html"]
    assert '<h2 id="Who-leads">' in site["a.html"]


@pytest.mark.parametrize(
    ("source", "live"),
    [
        ("from cardkit import rage  # not the lab", True),
        ("from cardkit.widgets import ScorePad", True),
        ("from cardkit import bots, lab", False),
        ("from cardkit import (\n    plots,\n)", False),
        ("from cardkit.widgets.labs import Explorer", True),
        ("import math, numpy as np", False),
        ("import matplotlib.pyplot as plt", False),
    ],
)
def test_a_lab_is_a_page_to_read(tmp_path, source, live):
    write_notebook(tmp_path / "course/a.ipynb", "# A", source)
    page = publish(tmp_path)["a.html"]
    assert ("data-code" in page) == live
    assert ("for reading only" in page) != live


def test_a_slow_cell_shows_its_saved_output_and_is_not_run(tmp_path):
    slow = code(
        "simulate()", outputs=[new_output("stream", text="41%")], metadata={"tags": ["slow"]}
    )
    write_notebook(tmp_path / "course/a.ipynb", slow, "quick()")
    page = publish(tmp_path)["a.html"]
    assert re.findall(r'data-code="(.*?)"', page) == ["quick()"]
    assert "41%" in page


def test_a_cell_that_needs_a_computer_is_shown_as_saved_beside_live_ones(tmp_path):
    saved = {"outputs": [new_output("stream", text="41%")], "metadata": {"tags": ["computer"]}}
    write_notebook(tmp_path / "course/a.ipynb", code("import numpy", **saved), "quick()")
    page = publish(tmp_path)["a.html"]
    assert re.findall(r'data-code="(.*?)"', page) == ["quick()"]
    assert "41%" in page
    assert "needs cardkit on a computer" in page


def test_the_first_notebook_is_the_front_door(tmp_path):
    write_notebook(tmp_path / "course/start_here.ipynb", "# Hello", "cards()")
    site = publish(tmp_path)
    assert site["index.html"] == site["start_here.html"] != site["contents.html"]


def test_a_lesson_is_cut_into_steps(tmp_path):
    stars = code("stars()", metadata={"tags": ["ending"]})
    cells = [*map(new_markdown_cell, ["# A", "## Who leads"]), "a()", stars]
    cells.append(new_markdown_cell("## What you learned"))
    write_notebook(tmp_path / "course/a.ipynb", *cells, lesson="first evening")
    write_notebook(tmp_path / "course/b.ipynb", "# B\n## New")
    site = publish(tmp_path)
    assert re.findall(r'data-step="(.*?)"', site["a.html"]) == ["start", "Who-leads", "end"]
    assert "data-step" not in site["b.html"]


def test_titles_code_and_printed_text_stay_text(tmp_path):
    printed = new_output("stream", text="<i>Zoë</i>")
    write_notebook(tmp_path / "course/<i>.ipynb", code('"><i>"', outputs=[printed]))
    assert not any("<i>" in text for text in publish(tmp_path).values())


def test_a_teachers_notebooks_are_added_last(tmp_path):
    write_notebook(tmp_path / "course/labs/a.ipynb", "# A")
    one = write_notebook(tmp_path / "one.ipynb", "# One")
    write_notebook(tmp_path / "more/two.ipynb", "# Two")
    contents = publish(tmp_path, one, tmp_path / "more")["index.html"]
    listed = re.findall(r'<li><a href="\./(.*?)\.html', contents)
    assert listed == ["labs/a", "our_class/one", "our_class/two"]
    with pytest.raises(InputError, match="already has a page called one"):
        publish(tmp_path, one, one)


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"nbformat": 4, "cells": [{}]}', "[" * 10**5], ids=lambda t: t[:9]
)
def test_a_damaged_notebook_is_named(tmp_path, text):
    (tmp_path / "bad.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"bad\.ipynb is damaged"):
        pupils_course(tmp_path, [])
