// A seat that is gone leaves no trace on the server, so the page that saw it go says why.
import { onRegion, pulseOf } from "../live/regions.js";

export function explainLostSeat(table) {
  const notice = document.getElementById("lost-seat");
  let before = {};
  let isLeaving = false;

  table.addEventListener("submit", ({ target }) => (isLeaving = target.action.endsWith("/leave")));
  onRegion(table, "pulse", () => {
    const now = { ...pulseOf(table) };
    if ("seated" in now || table.querySelector(".unseated")) {
      notice.hidden = true;
    } else if ("seated" in before && !isLeaving) {
      const hasSignInEnded = "signedIn" in before && !("signedIn" in now);
      notice.textContent =
        hasSignInEnded || before.status !== "waiting"
          ? "Your sign-in has ended, so you are watching. Sign in again to take your seat back."
          : "The host has removed you from this table.";
      notice.hidden = false;
    }
    before = now;
  });
}
