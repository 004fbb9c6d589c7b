// Counts down the time that the server gave. Only the server decides when it has run out.
import { announce } from "./announcements.js";
import { onRegion } from "./regions.js";

const TICK_MS = 200;
const URGENT_MS = 10000;
const OVERDUE_MS = 2000;

export function runClock(table) {
  let clock, endsAt, warned, asked;

  onRegion(table, "pulse", (pulse) => {
    clock = table.querySelector(".clock");
    endsAt = Date.now() + Number(pulse.dataset.msLeft);
    warned = endsAt - Date.now() < URGENT_MS;
    asked = false;
    tick();
  });
  setInterval(tick, TICK_MS);

  function tick() {
    if (!clock) return;
    const left = Math.max(0, endsAt - Date.now());
    const isUrgent = left < URGENT_MS && clock.classList.contains("clock--yours");
    clock.querySelector(".clock__seconds").textContent = `${Math.ceil(left / 1000)} s`;
    clock.style.setProperty("--left", left / Number(clock.dataset.turnMs));
    clock.classList.toggle("clock--urgent", isUrgent);
    if (isUrgent && !warned) {
      warned = true;
      announce("Ten seconds left.");
    }
    if (Date.now() > endsAt + OVERDUE_MS && !asked) {
      asked = true;
      table.dispatchEvent(new Event("table:overdue"));
    }
  }
}
