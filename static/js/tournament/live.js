// The live part of a tournament, on its own page or under a finished table. It counts down to
// the next round, and takes the player to their table.
import { fill } from "../language.js";
import { keepAwakeWhile } from "../live/awake.js";
import { stayConnected } from "../live/connection.js";
import { guardRegions, onRegion, pulseOf } from "../live/regions.js";
import { sendForms } from "../live/sending.js";

const TICK_MS = 250;

function countdown(seconds) {
  if (seconds <= 0) return gettext("The next round starts soon.");
  return fill(ngettext("Next round in %(seconds)s second.", "Next round in %(seconds)s seconds.", seconds), { seconds });
}

export function followTournament(live) {
  guardRegions(live);
  sendForms(live, stayConnected(live));

  // A projector stays lit for its podium too.
  const tendScreen = keepAwakeWhile(() => {
    const { seated, over } = pulseOf(live);
    return live.matches(".projector") || (seated !== undefined && over === undefined);
  });

  let startsAt;
  onRegion(live, "tournament-pulse", ({ dataset: { msLeft, goTo } }) => {
    startsAt = Date.now() + Number(msLeft);
    tendScreen();
    live.querySelector("#name")?.setAttribute("placeholder", live.dataset.usualName ?? "");
    // Whoever has just left that table is offered a button instead.
    const isKnown = [document.referrer, location.pathname].some((url) => url.endsWith(goTo));
    if (goTo && !isKnown) location.replace(goTo);
  });
  setInterval(() => {
    const seconds = Math.ceil((startsAt - Date.now()) / 1000);
    live.querySelector("[data-countdown]")?.replaceChildren(countdown(seconds));
  }, TICK_MS);
}
