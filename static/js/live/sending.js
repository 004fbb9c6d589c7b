// The forms of a live part are plain forms, sent from here because a push may replace one before
// its answer comes. Each is sent again until it is answered, and the server makes that safe.
import { csrfToken } from "../csrf.js";
import { timeoutSignal } from "../timeout.js";
import { LANGUAGE, REQUEST_TIMEOUT_MS } from "./connection.js";
import { pulseOf, show } from "./regions.js";

const RETRY_MS = 1000;
const GIVE_UP_MS = 20000;
const PUSH_PATIENCE_MS = 400;
const NOTICE_MS = 7000;

let hiding;

export function tell(message) {
  const notice = document.getElementById("refusal");
  notice.textContent = message;
  notice.hidden = !message;
  clearTimeout(hiding);
  hiding = setTimeout(() => tell(""), NOTICE_MS);
}

export function sendForms(live, connection) {
  const underWay = new Set();

  live.addEventListener("submit", async (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter } = event;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const values = Object.fromEntries(new FormData(form));
    if (submitter?.name) values[submitter.name] = submitter.value;

    const request = JSON.stringify([url, { ...values, csrfmiddlewaretoken: "" }]);
    if (underWay.has(request)) return;
    underWay.add(request);
    values.request_key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const giveUpAt = Date.now() + GIVE_UP_MS;
    const arrived = await deliver(live, connection, url, values, {
      isWanted: () => Date.now() < giveUpAt,
      onFailure: () => tell(gettext("That has not arrived yet. Trying again…")),
    });
    if (!arrived) tell(gettext("That did not arrive. Check your connection, and try again."));
    underWay.delete(request);
  });
}

/** Resolves to true once the server has answered, or to false once nobody wants the answer. */
export async function deliver(live, connection, url, values, { isWanted, onFailure }) {
  while (isWanted()) {
    const answer = await post(url, values, connection.isOpen());
    if (answer) {
      take(live, connection, answer);
      return true;
    }
    connection.poll();
    if (isWanted()) onFailure();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return false;
}

/** Null for any failure that may pass. */
async function post(url, values, hasSocket) {
  const body = new URLSearchParams({ ...values, csrfmiddlewaretoken: csrfToken() });
  if (hasSocket) body.set("has_socket", "");
  const address = new URL(url, location.href);
  address.searchParams.set("language", LANGUAGE);
  try {
    const signal = timeoutSignal(REQUEST_TIMEOUT_MS);
    const headers = { "HX-Request": "true" };
    const response = await fetch(address, { method: "POST", body, headers, signal });
    if (response.status >= 500 || response.status === 429) return null;
    return { status: response.status, headers: response.headers, html: await response.text() };
  } catch {
    return null;
  }
}

function take(live, connection, { status, headers, html }) {
  if (headers.has("HX-Redirect")) {
    location.assign(headers.get("HX-Redirect"));
  } else if (status === 204) {
    // With a socket open, the answer is only the version to expect from it.
    const expected = Number(headers.get("Table-Version"));
    setTimeout(() => Number(pulseOf(live).version) < expected && connection.poll(), PUSH_PATIENCE_MS);
    tell("");
  } else if (status === 200 || status === 409) {
    show(live, html);
    tell(document.getElementById("refusal").textContent);
  } else {
    tell(gettext("This page is out of date. Reload it; your place is kept."));
  }
}
