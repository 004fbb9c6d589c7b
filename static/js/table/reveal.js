// Starts and stops the reveal, which reveal.css plays. It is decoration only: the table underneath
// is already up to date, and takes the next bid.
import { onSwap } from "../live/regions.js";

const PLAYING = "is-revealing";

/** Returns a function that skips the one that is playing. */
export function stageReveals(table) {
  let began;

  onSwap(table, "showdown", (region) => {
    began = performance.now();
    table.classList.toggle(PLAYING, region.childElementCount > 0 && !document.hidden);
  });

  // A region that a push replaces would start its part again, so each is set to the same clock.
  table.addEventListener("table:swapped", () => {
    if (!table.classList.contains(PLAYING)) return;
    for (const animation of table.getAnimations({ subtree: true })) {
      if (animation instanceof CSSAnimation) animation.startTime = began;
    }
  });

  // The tap or the key goes on to do what it was meant for.
  const skip = () => table.classList.remove(PLAYING);
  table.addEventListener("click", skip);
  addEventListener("keydown", skip);
  return skip;
}
