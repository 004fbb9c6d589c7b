// The reveal's flourish. The cards turn over in CSS; this flies the stake to where it went.
// It is decoration only: the table underneath is already up to date, and takes the next bid.
import { onSwap } from "../live/regions.js";

const FLIGHT_MS = 1300;
const SCORE_MS = 450;
// The share of that time for which the stake hangs still while the cards turn.
const SUSPENSE = 0.55;

export function animateReveals(table) {
  let departed = null;
  let scoresBefore = [];

  table.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, shouldSwap } }) => {
    if (target.id === "seats") scoresBefore = [...target.querySelectorAll(".seat__score")];
    if (target.id !== "stage" || !shouldSwap) return;
    const stake = target.querySelector(".stake");
    departed = stake && { stake, from: stake.getBoundingClientRect() };
  });

  onSwap(table, "reveal", (region) => {
    const isStill = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!departed || isStill || !region.querySelector(".reveal")) return;
    const goal = region.querySelector(".bid--takes .prize") ?? table.querySelector(".pile");
    for (const fresh of table.querySelectorAll(".reveal, .stage, .result")) {
      fresh.classList.add("is-fresh");
    }
    const taker = region.querySelector(".bid--takes")?.className.match(/seat-(\d)/)[1];
    const flight = fly(departed, goal?.getBoundingClientRect());
    if (taker) holdScore(table, taker, scoresBefore[taker], flight);
  });
}

/** The new score would give the result away. Pushes replace seats, so the table holds the old. */
async function holdScore(table, seat, before, flight) {
  table.style.setProperty("--score-before", JSON.stringify(before.lastChild.textContent));
  table.dataset.scoring = seat;
  await flight;
  if (table.dataset.scoring === seat) delete table.dataset.scoring;
  table.querySelector(`.seat-${seat} .seat__score`).animate({ scale: [1, 1.6, 1] }, SCORE_MS);
}

async function fly({ stake, from }, to) {
  document.querySelector(".flyer")?.remove();
  const flyer = document.createElement("span");
  flyer.className = `${stake.className} flyer`;
  flyer.textContent = stake.lastChild.textContent;
  flyer.ariaHidden = "true";
  flyer.style.left = `${from.left + scrollX}px`;
  flyer.style.top = `${from.top + scrollY}px`;
  document.body.append(flyer);

  const arrival = to
    ? {
        translate: `${centre(to).x - centre(from).x}px ${centre(to).y - centre(from).y}px`,
        scale: to.width / from.width,
      }
    : { translate: "0 -4rem", opacity: 0 };
  const start = { translate: "0 0", scale: 1, opacity: 1 };
  const frames = [start, { ...start, offset: SUSPENSE, easing: "ease-in-out" }, arrival];
  await flyer.animate(frames, FLIGHT_MS).finished;
  flyer.remove();
}

function centre({ left, top, width, height }) {
  return { x: left + width / 2, y: top + height / 2 };
}
