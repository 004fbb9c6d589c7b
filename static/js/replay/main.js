// The replay's controls: buttons, scrubber, arrow keys and autoplay.
import { followAddress, lastRound, markRound, moves, round, show, visit } from "./slides.js";

const ROUND_MS = 3200;
const KEYS =
  document.dir === "rtl" ? { ArrowLeft: moves.next, ArrowRight: moves.back } : { ArrowLeft: moves.back, ArrowRight: moves.next };

const scrubber = document.getElementById("scrubber");
const autoplay = document.getElementById("autoplay");
let playing = null;

function pause() {
  clearInterval(playing);
  playing = null;
  autoplay.textContent = pgettext("start a replay", "Play");
}

function play() {
  const advance = () => {
    show(round === lastRound ? 1 : round + 1, { animate: true });
    if (round === lastRound) pause();
  };
  playing = setInterval(advance, ROUND_MS);
  autoplay.textContent = pgettext("stop a replay", "Pause");
  advance();
}

function goTo(number) {
  pause();
  show(number);
}

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = event.target.closest(".controls a, a[data-round]");
  if (!link || isModified(event)) return;
  event.preventDefault();
  if (link.dataset.round) {
    pause();
    visit(Number(link.dataset.round));
    scrubber.focus({ preventScroll: true });
    document.getElementById("replay").scrollIntoView();
  } else {
    goTo(moves[link.id]());
  }
});

document.addEventListener("keydown", (event) => {
  // The scrubber has its own use for the arrows.
  if (!KEYS[event.key] || isModified(event) || event.target.matches("input")) return;
  event.preventDefault();
  goTo(KEYS[event.key]());
});

addEventListener("popstate", () => {
  pause();
  followAddress();
});
// Nobody is waiting for a review that is still folded away.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.closest("details:not([open])")) event.preventDefault();
});
document.addEventListener("htmx:afterSwap", markRound);
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
autoplay.addEventListener("click", () => (playing ? pause() : play()));
scrubber.hidden = autoplay.hidden = false;
markRound();
