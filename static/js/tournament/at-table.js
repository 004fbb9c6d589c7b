// Once a tournament's match is over, its table shows the tournament underneath.
import { onRegion } from "../live/regions.js";
import { timeoutSignal } from "../timeout.js";
import { followTournament } from "./live.js";

const RETRY_MS = 1500;

const live = document.getElementById("tournament");
let isShown = false;

async function showPanel() {
  try {
    const response = await fetch(`${live.dataset.url}/panel`, { signal: timeoutSignal(5000) });
    if (!response.ok) throw new Error(response.statusText);
    live.innerHTML = await response.text();
  } catch {
    return setTimeout(showPanel, RETRY_MS);
  }
  followTournament(live);
}

onRegion(document.getElementById("table"), "pulse", ({ dataset: { status } }) => {
  if (isShown || status === "playing") return;
  isShown = true;
  showPanel();
});
