// Nobody scrolls a projector, so its type shrinks until the longest names fit on one screen.
const SMALLEST = 0.5;
const STEP = 0.04;

const projector = document.querySelector(".projector");
const isWide = matchMedia("(min-width: 48rem)");
const overflows = () => document.documentElement.scrollHeight > innerHeight;

function fit() {
  for (let size = 1; size >= SMALLEST; size -= STEP) {
    projector.style.setProperty("--fit", size);
    if (!(isWide.matches && overflows())) return;
  }
}

new MutationObserver(fit).observe(projector, { childList: true });
addEventListener("resize", fit);
fit();
