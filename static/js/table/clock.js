// Counts down the time that the server gave. Only the server decides when it has run out.
import { fill } from "../language.js";
import { onRegion } from "../live/regions.js";
import { announce } from "./announcements.js";

const TICK_MS = 200;
const URGENT_MS = 10000;
const OVERDUE_MS = 2000;

export function runClock(table, connection) {
  let clock, endsAt, isHurried, wasUrgent, asked;

  onRegion(table, "pulse", (pulse) => {
    clock = table.querySelector(".clock");
    endsAt = Date.now() + Number(pulse.dataset.msLeft);
    isHurried = "hurried" in pulse.dataset;
    asked = false;
    tick();
  });
  setInterval(tick, TICK_MS);

  function tick() {
    if (!clock) return;
    const turnMs = Number(clock.dataset.turnMs);
    const left = Math.max(0, endsAt - Date.now());
    const headStart = Math.ceil((left - turnMs) / 1000);
    const isShort = isHurried || left < Math.min(URGENT_MS, turnMs / 2);
    const isUrgent = isShort && clock.matches(".clock--yours");
    const seconds = Math.ceil(left / 1000);
    const countdown = isHurried ? gettext("Hurry! %(seconds)s s") : gettext("%(seconds)s s");
    clock.querySelector(".clock__seconds").textContent =
      headStart > 0 ? fill(gettext("Starts in %(seconds)s"), { seconds: headStart }) : fill(countdown, { seconds });
    clock.style.setProperty("--left", Math.min(1, left / turnMs));
    clock.classList.toggle("clock--urgent", isUrgent);
    if (isUrgent && !wasUrgent) {
      const why = isHurried ? [gettext("The organiser has hurried this turn.")] : [];
      announce([...why, fill(ngettext("%(seconds)s second left.", "%(seconds)s seconds left.", seconds), { seconds })].join(" "));
      table.dispatchEvent(new Event("table:hurry"));
    }
    wasUrgent = isUrgent;
    if (Date.now() > endsAt + OVERDUE_MS && !asked) {
      asked = true;
      connection.poll();
    }
  }
}
