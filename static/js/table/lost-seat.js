// A seat that is gone leaves no trace on the server, so the page that saw it go says why.
import { onRegion, pulseOf } from "../live/regions.js";

export function explainLostSeat(table) {
  const notice = document.getElementById("lost-seat");
  let before = {};
  let isLeaving = false;

  function say(...parts) {
    notice.replaceChildren(...parts);
    notice.hidden = false;
  }

  function askToSignIn() {
    const link = Object.assign(document.createElement("a"), { href: notice.dataset.signInUrl, text: gettext("Sign in again to take your seat back.") });
    say(gettext("Your sign-in has ended, so you are watching."), " ", link);
  }

  table.addEventListener("submit", ({ target }) => (isLeaving = target.action.endsWith("/leave")));
  onRegion(table, "pulse", () => {
    const now = { ...pulseOf(table) };
    if ("seated" in now || table.querySelector(".unseated")) {
      notice.hidden = true;
    } else if ("seated" in before && !isLeaving) {
      const hasSignInEnded = "signedIn" in before && !("signedIn" in now);
      if (!hasSignInEnded && before.status === "waiting") say(gettext("The host, or an admin, has removed you from this table."));
      // Whatever arranged a match says for itself that it has removed somebody.
      else if (hasSignInEnded || !("hasParent" in table.dataset)) askToSignIn();
    }
    before = now;
  });
}
