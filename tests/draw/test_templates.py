"""A template uses only what its page gives it, so a misspelt or missing field fails here."""

import dataclasses
import importlib
import pkgutil
from pathlib import Path

import pytest
from jinja2 import meta, nodes

import cardkit
from cardkit.draw.pages import Message, Page
from cardkit.draw.templating import environment


def descendants(kind):
    for each in kind.__subclasses__():
        yield each
        yield from descendants(each)


def all_pages():
    for module in pkgutil.walk_packages(cardkit.__path__, "cardkit."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    ours = (each for each in descendants(Page) if each.__module__.startswith("cardkit."))
    return [each for each in ours if hasattr(each, "template")]


def lacking(page, source):
    tree = environment().parse(source)
    fields = {each.name for each in dataclasses.fields(page)}
    # Jinja also lists a name that is set in only one branch.
    set_here = {each.name for each in tree.find_all(nodes.Name) if each.ctx != "load"}
    asked = {
        each.attr
        for each in tree.find_all(nodes.Getattr)
        if each.node == nodes.Name("this", "load")
    }
    unknown = meta.find_undeclared_variables(tree) - fields - set_here - {"this"}
    return unknown | (asked - fields - set(dir(page)))


def test_each_page_gives_all_that_its_template_uses():
    loader, pages = environment().loader, all_pages()
    found = {
        page.__qualname__: lacking(page, loader.get_source(environment(), page.template)[0])
        for page in pages
    }
    assert pages
    assert {page: names for page, names in found.items() if names} == {}


@pytest.mark.parametrize("source", ["{% if tone %}{{ txet }}{% endif %}", "{{ this.txet }}"])
def test_a_misspelt_field_is_seen(source):
    assert lacking(Message, source) == {"txet"}


def test_every_template_belongs_to_a_page_or_is_used_by_one_that_does():
    used, waiting = set(), [page.template for page in all_pages()]
    while waiting:
        source, path, _ = environment().loader.get_source(environment(), waiting.pop())
        if Path(path) not in used:
            used.add(Path(path))
            waiting += meta.find_referenced_templates(environment().parse(source))
    assert set(Path(cardkit.__file__).parent.rglob("*.html")) - used == set()
