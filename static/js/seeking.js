// Keeps a place in the queue for as long as this page is open, and goes to the table.
import { csrfToken } from "./csrf.js";
import { timeoutSignal } from "./timeout.js";

const ASK_MS = 1500;
const TIMEOUT_MS = 3000;
const PATIENCE_MS = 8000;
const NOT_WAITING = 409;

const waiting = document.getElementById("waiting");
const stopForm = document.getElementById("stop-seeking");
const signed = (values) => new URLSearchParams({ ...values, csrfmiddlewaretoken: csrfToken() });
let isWaiting = true;
let hasPlace = false;

function showStopped() {
  isWaiting = false;
  waiting.hidden = true;
  document.getElementById("stopped").hidden = false;
}

async function ask() {
  const body = signed(hasPlace ? { renewal: "" } : {});
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, signal: timeoutSignal(TIMEOUT_MS) };
  const answer = await fetch(location.pathname, request).catch(() => null);
  if (!isWaiting) return;
  document.getElementById("unreachable").hidden = Boolean(answer?.ok);
  hasPlace ||= Boolean(answer?.ok);
  if (answer?.status === NOT_WAITING) return showStopped();
  const table = answer?.headers.get("HX-Redirect");
  if (!table) return setTimeout(() => isWaiting && ask(), ASK_MS);
  isWaiting = false;
  // In place of this page, so that Back from the table leads to the lobby.
  location.replace(table);
}

// So that nobody is matched with a page that has just gone.
addEventListener("pagehide", () => {
  if (!isWaiting) return;
  navigator.sendBeacon(stopForm.action, signed());
  showStopped();
});
stopForm.addEventListener("submit", () => (isWaiting = false));
addEventListener("pageshow", ({ persisted }) => persisted && showStopped());

if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") showStopped();
else ask();
setTimeout(() => (document.getElementById("meanwhile").hidden = false), PATIENCE_MS);
