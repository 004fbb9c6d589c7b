"""Times the Expert in a slowed Chromium: python -m benchmarks.bidder_browser URL

URL is a running server's. Chromium slows a page's own thread and not its workers, so the solver is
timed on that thread. The pauses are those of the real page, where it runs in the worker.
"""

import argparse
import os
import shutil
from statistics import median

from playwright.sync_api import Page, sync_playwright

SLOWDOWN = 4
SALES = 20

# The page is loaded afresh for each sale, so each time includes compiling the code.
SOLVE = """async (seed) => {
  const folder = document.querySelector("script[src$='/play.js']").src;
  const { expertOdds } = await import(new URL("review.js", folder));
  const { newSale } = await import(new URL("progress.js", folder));
  let state = seed * 7919;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const sale = newSale("large", "expert", random);
  const start = performance.now();
  expertOdds(sale);
  return performance.now() - start;
}"""

WATCH_PAUSES = """() => {
  window.pauses = [];
  const note = (tasks) => pauses.push(...tasks.getEntries().map((task) => task.duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}"""


def open_game(page: Page) -> None:
    page.goto("/bidder/")
    page.wait_for_selector("[data-ready]")


def solving_ms(page: Page, seed: int) -> float:
    open_game(page)
    return float(page.evaluate(SOLVE, seed))


def longest_pause_ms(page: Page) -> float:
    """Over a whole Large sale and its review. Chromium reports no pause under 50 ms."""
    open_game(page)
    page.evaluate(WATCH_PAUSES)
    page.select_option("#size", "large")
    page.select_option("#opponent", "expert")
    for lot in range(1, 10):
        page.wait_for_selector(f"#podium :text('Lot {lot} of 9')")
        page.press("#bid", "+")
        page.press("#bid", "Enter")
    page.wait_for_selector("#coach")
    return float(page.evaluate("Math.max(0, ...pauses)"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    url = parser.parse_args().url
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=url, service_workers="block")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = [solving_ms(page, seed) for seed in range(1, SALES + 1)]
        print(f"{SALES} Large sales: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
        print(f"The page's longest pause in a sale: {longest_pause_ms(page):.0f} ms")


if __name__ == "__main__":
    main()
