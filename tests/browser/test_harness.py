"""The other browser tests are only as good as these fixtures."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import serious_faults

SHOW_HOME = "import os, ipywidgets\nipywidgets.Label(os.environ['CARDKIT_HOME'])"
NAMELESS_BUTTON = "ipywidgets.Button()"


def test_a_dark_phone_page_uses_the_tests_home_and_axe_sees_a_fault(lab, cardkit_home):
    page = lab.cells(SHOW_HOME, NAMELESS_BUTTON, width=360, dark=True)
    expect(page.locator(".widget-label")).to_have_text(str(cardkit_home))
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 340
    assert [fault.split(":")[0] for fault in serious_faults(page)] == ["button-name"]
    lab.restart(page)
    expect(page.locator(".widget-label")).to_have_text(str(cardkit_home))


def test_a_traceback_fails_the_test(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.cells("1 / 0")
