// Shows one round at a time. The page holds them all as templates, so stepping needs no server.

// Safari refuses more than a few changes of address a second, which a dragged scrubber would make.
const ADDRESS_DELAY_MS = 150;

const byId = (id) => document.getElementById(id);
const slides = [...document.querySelectorAll("template.slide")];
const siteName = document.title.slice(document.title.lastIndexOf(" · "));

export const lastRound = slides.length;
export let round = Number(byId("replay").dataset.round);
let addressTimer;

export const moves = {
  first: () => 1,
  back: () => Math.max(round - 1, 1),
  next: () => Math.min(round + 1, lastRound),
  last: () => lastRound,
};

/** Stepping rewrites the address. */
export function show(number, options) {
  if (number === round) return;
  draw(number, options);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

/** Following a link to a round adds to the history, as it does without JavaScript. */
export function visit(number) {
  if (number === round) return;
  if (addressTimer) writeAddress();
  draw(number);
  history.pushState(null, "", address());
}

/** After Back or Forward. */
export function followAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  const number = slides.findIndex(({ dataset }) => dataset.url === location.pathname) + 1 || 1;
  if (number !== round) draw(number);
}

const address = (number = round) => slides[number - 1].dataset.url + location.search;

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  history.replaceState(null, "", address());
}

function draw(number, { animate = false } = {}) {
  round = number;
  const { content, dataset } = slides[round - 1];
  const [table, soFar] = content.cloneNode(true).children;
  soFar.querySelector("details").open = byId("so-far").querySelector("details").open;
  byId("slide").replaceChildren(...table.children);
  byId("so-far").replaceChildren(...soFar.children);
  const reveal = byId("slide").querySelector(".reveal");
  reveal.classList.toggle("is-fresh", animate);
  byId("announcer").textContent = reveal.querySelector(".reveal__why").textContent;
  document.title = dataset.title + siteName;
  markRound();
}

export function markRound() {
  byId("round-label").textContent = slides[round - 1].dataset.label;
  byId("scrubber").value = round;
  for (const [id, target] of Object.entries(moves)) {
    byId(id).href = address(target());
    byId(id).ariaDisabled = String(target() === round);
  }
  for (const lesson of document.querySelectorAll(".lesson")) {
    lesson.hidden = Number(lesson.dataset.lesson) !== round;
  }
  for (const link of document.querySelectorAll(".bids__bid")) {
    link.ariaCurrent = String(Number(link.dataset.round) === round);
  }
}
