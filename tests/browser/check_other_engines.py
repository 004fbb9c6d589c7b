"""Firefox and WebKit, through WebDriver. Slow to start, so only CI names it."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import require_program
from tests.support.tournaments import ApiTournament
from tests.support.unmarked import in_latin_letters

# A push can replace an element between finding it and using it.
PASSING = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)


def firefox(request):
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It would otherwise call its makers at every start.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", 9)
    return webdriver.Firefox(options, webdriver.FirefoxService(require_program("geckodriver")))


def webkit(request):
    """It has no headless mode, so it gets a screen of its own."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    screen = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    request.addfinalizer(screen.terminate)
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "NO_AT_BRIDGE": "1"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(require_program("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(options, service)


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, check):
        return WebDriverWait(self.driver, 40, 0.05, PASSING).until(lambda _: check())

    def open(self, path):
        self.driver.get(self.site + path)

    def sees(self, text):
        return text in (self.driver.execute_script("return document.body?.innerText") or "")

    def read(self, text):
        self.until(lambda: self.sees(text))

    def tap(self, selector):
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector).click() or True)

    def bid(self, number):
        self.read(f"Round {number} of 11")
        self.play(number)

    def play(self, number):
        self.tap(f"[name=card][value='{number}']")
        self.tap(".hand__confirm:enabled")


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def visitor(request, server):
    driver = request.param(request)
    driver.set_window_size(500, 900)
    yield Visitor(driver, server.url)
    driver.quit()


def test_a_match(visitor, api):
    visitor.open("/")
    visitor.tap(".quick-play .button--primary")

    for number in range(1, 12):
        visitor.bid(number)

    visitor.read("Replay and review")
    rounds = api.state(visitor.driver.current_url[-5:])["rounds"]
    assert [resolved["bids"][0] for resolved in rounds] == list(range(1, 12))


def test_a_match_in_arabic(visitor, api):
    visitor.open("/")
    visitor.tap(".languages [lang=ar]")
    try:
        visitor.read("اليراعة")
        visitor.tap(".quick-play .button--primary")

        for number in range(1, 12):
            visitor.read(f"الجولة {number} من 11")
            visitor.play(number)

        visitor.until(lambda: visitor.driver.find_elements(By.CSS_SELECTOR, ".afterwards"))
        assert api.state(visitor.driver.current_url[-5:])["status"] == "finished"
        html = visitor.driver.find_element(By.TAG_NAME, "html")
        assert html.value_of_css_property("direction") == "rtl"
        assert html.get_property("scrollWidth") <= html.get_property("clientWidth")
        assert in_latin_letters(visitor.driver.page_source) == []
    finally:
        visitor.driver.delete_cookie("django_language")


def test_a_tournament_round(visitor, api):
    tournament = ApiTournament(api, rounds=1).enter("Agent")
    visitor.open(f"/t/{tournament.code}")
    visitor.tap("#join")
    visitor.read("You are in")

    tournament.next(1).ok()
    for number in range(1, 12):
        visitor.read(f"Round {number} of 11")
        tournament.bid_once()
        visitor.bid(number)

    visitor.read("Finished after round 1")
    assert [row["played"] for row in tournament.state()["standings"]] == [1, 1]


def test_a_puzzle(visitor):
    visitor.open("/puzzles/")

    visitor.tap("[name=card]")
    visitor.tap("main form .button--primary")

    visitor.read("Next puzzle")
    assert visitor.driver.find_elements(By.CSS_SELECTOR, ".bar")


def test_a_bidder_sale_against_the_expert(visitor):
    visitor.open("/bidder/")
    visitor.until(lambda: visitor.driver.find_elements(By.CSS_SELECTOR, "[data-ready]"))
    visitor.tap("option[value=expert]")

    def bid_until_over():
        for button in visitor.driver.find_elements(By.CSS_SELECTOR, "#bid-form .button--primary"):
            if button.is_displayed():
                button.click()
        return visitor.sees("Play again")

    visitor.until(bid_until_over)
    assert visitor.sees("lost") or visitor.sees("draw")


def test_the_workshop(visitor):
    visitor.open("/bots/")
    visitor.tap(".ace_content")
    visitor.driver.switch_to.active_element.send_keys("# mine")

    visitor.tap("#test")

    visitor.read("It beats Firefly")
    visitor.read("Saved")
