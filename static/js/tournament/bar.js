// On any page, watches for an entrant's next table, and goes there unless something would be lost.
import { timeoutSignal } from "../timeout.js";

const PATIENCE_MS = 5000;

const bar = document.getElementById("tournament-bar");
const waitingTable = () => bar.querySelector("[data-go]")?.href;
let shown = null;
let isAsking = false;
let hasTyped = false;

async function ask() {
  // At their own table, the table's socket brings all the news.
  const isAtOwnTable = bar.querySelector("[data-at-own-table]") && document.querySelector("#pulse[data-seated]");
  if (isAsking || document.hidden || isAtOwnTable) return;
  isAsking = true;
  try {
    const response = await fetch(bar.dataset.source, { signal: timeoutSignal(PATIENCE_MS) });
    if (response.ok) show(await response.text());
  } catch {
    // It asks again in a moment.
  } finally {
    isAsking = false;
  }
}

function show(html) {
  if (html === shown) return;
  const before = waitingTable();
  bar.innerHTML = shown = html;
  const table = waitingTable();
  if (!table || table === before) return;
  const isBusy = hasTyped || document.querySelector("form.hand, [data-stay]");
  if (!isBusy) location.assign(table);
  else if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([80, 60, 80]);
}

addEventListener("input", ({ inputType }) => (hasTyped ||= Boolean(inputType)));
document.addEventListener("visibilitychange", ask);
setInterval(ask, Number(bar.dataset.pollMs));
