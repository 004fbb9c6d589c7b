// The replay's controls: buttons, scrubber, arrow keys and autoplay.
import { lastRound, markRound, moves, round, show } from "./steps.js";

const ROUND_MS = 3200;
const KEYS = { ArrowLeft: moves.back, ArrowRight: moves.next };

const scrubber = document.getElementById("scrubber");
const autoplay = document.getElementById("autoplay");
let playing = null;

function pause() {
  clearInterval(playing);
  playing = null;
  autoplay.textContent = "Play";
}

function play() {
  const advance = () => {
    show(round === lastRound ? 1 : round + 1, { animate: true });
    if (round === lastRound) pause();
  };
  playing = setInterval(advance, ROUND_MS);
  autoplay.textContent = "Pause";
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
    goTo(Number(link.dataset.round));
    scrubber.focus({ preventScroll: true });
    scrollTo(0, 0);
  } else {
    goTo(moves[link.id]());
  }
});

document.addEventListener("keydown", (event) => {
  // The scrubber and the review's radio buttons have their own use for the arrows.
  if (!KEYS[event.key] || isModified(event) || event.target.matches("input")) return;
  event.preventDefault();
  goTo(KEYS[event.key]());
});

scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
autoplay.addEventListener("click", () => (playing ? pause() : play()));
scrubber.hidden = autoplay.hidden = false;
markRound();
