"""A puzzle and a deal on the site, in Firefox and in WebKit, the engine of Safari."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.site import NeverCached, serving

PATIENCE = 360


@contextmanager
def firefox(needs):
    options = webdriver.FirefoxOptions()
    options.binary_location = needs("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(needs("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(needs):
    program = needs("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # It has no headless mode. Xvfb finds a free display, and prints its number.
    command = [needs("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_puzzle_and_a_deal_are_played_offline_after_one_visit(engine, built_site, needs):
    with engine(needs) as driver:
        wait = WebDriverWait(driver, PATIENCE, 0.2, [StaleElementReferenceException])

        def found(selector):
            return driver.find_elements(By.CSS_SELECTOR, selector)

        def click(selector):
            # By script, since the drivers refuse a card whose middle lies under the next one.
            driver.execute_script("document.querySelector(arguments[0])?.click()", selector)

        with serving(built_site, NeverCached) as url:
            driver.get(f"{url}our_class/plain.html")
            wait.until(lambda _: found("html[data-offline]"))
        driver.get(f"{url}our_class/try_two.html")
        wait.until(lambda _: found("#page:not([data-state=loading])"))
        assert found("#page[data-state=ready]"), found("#status")[0].text
        card = "button[aria-label='red 14']"
        assert wait.until(lambda _: found(card))[0].is_displayed()
        click(card)
        wait.until(lambda _: found(".ck-done"))

        table = ".cell:last-child"
        wait.until(
            lambda _: found(f"{table} .ck-result") or click(f"{table} .ck-felt [data-focus]")
        )
        assert driver.execute_script("return Object.keys(localStorage).join()").count("progress")
