// The live part of a larger event, on its own page or under a finished table. It counts down to
// the next round, and takes the player to their table.
import { timeoutSignal } from "../timeout.js";
import { keepAwakeWhile } from "./awake.js";
import { stayConnected } from "./connection.js";
import { guardRegions, onRegion, pulseOf } from "./regions.js";
import { sendForms } from "./sending.js";

const TICK_MS = 250;
const RETRY_MS = 1500;

export function followEvent(event) {
  guardRegions(event);
  sendForms(event, stayConnected(event));

  // A projector stays lit for its podium too.
  const tendScreen = keepAwakeWhile(() => {
    const { seated, over } = pulseOf(event);
    return event.matches(".projector") || (seated !== undefined && over === undefined);
  });

  let startsAt;
  onRegion(event, "event-pulse", ({ dataset: { msLeft, goTo } }) => {
    startsAt = Date.now() + Number(msLeft);
    tendScreen();
    event.querySelector("#name")?.setAttribute("placeholder", event.dataset.usualName ?? "");
    // Whoever has just left that table is offered a button instead.
    const isKnown = [document.referrer, location.pathname].some((url) => url.endsWith(goTo));
    if (goTo && !isKnown) location.replace(goTo);
  });
  setInterval(() => {
    const seconds = Math.ceil((startsAt - Date.now()) / 1000);
    const countdown = event.querySelector("[data-countdown]");
    // Hidden from screen readers, which would read out every second.
    countdown?.setAttribute("aria-hidden", "true");
    countdown?.replaceChildren(seconds > 0 ? `in ${seconds} s` : "soon");
  }, TICK_MS);
}

export async function embedEvent(event) {
  try {
    const response = await fetch(`${event.dataset.url}/panel`, { signal: timeoutSignal(5000) });
    if (!response.ok) throw new Error(response.statusText);
    event.innerHTML = await response.text();
  } catch {
    return setTimeout(embedEvent, RETRY_MS, event);
  }
  followEvent(event);
}
