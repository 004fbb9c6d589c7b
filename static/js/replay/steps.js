// Shows one round at a time. The page holds them all as templates, so stepping needs no server.

// Safari refuses more than a few changes of address a second, which a dragged scrubber would make.
const ADDRESS_DELAY_MS = 150;

const byId = (id) => document.getElementById(id);
const steps = [...document.querySelectorAll("template.step")];
const siteName = document.title.slice(document.title.lastIndexOf(" · "));

export const lastRound = steps.length;
export let round = Number(byId("replay").dataset.round);
let addressTimer;

export const moves = {
  first: () => 1,
  back: () => Math.max(round - 1, 1),
  next: () => Math.min(round + 1, lastRound),
  last: () => lastRound,
};

export function show(number, { animate = false } = {}) {
  if (number === round) return;
  round = number;
  const { content, dataset } = steps[round - 1];
  byId("step").replaceChildren(content.cloneNode(true));
  const reveal = byId("step").querySelector(".reveal");
  reveal.classList.toggle("is-fresh", animate);
  byId("announcer").textContent = reveal.querySelector(".reveal__why").textContent;
  document.title = dataset.title + siteName;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", dataset.url), ADDRESS_DELAY_MS);
  markRound();
}

export function markRound() {
  byId("round-number").textContent = byId("scrubber").value = round;
  for (const [id, target] of Object.entries(moves)) {
    byId(id).href = steps[target() - 1].dataset.url;
    byId(id).ariaDisabled = String(target() === round);
  }
  for (const row of document.querySelectorAll(".rounds tbody tr")) {
    row.classList.toggle("is-shown", row.sectionRowIndex === round - 1);
  }
}
