// Saves what is typed. Until the server has it, it waits in this browser's storage, under this
// tab's own name, and the next visit sends it.
import { csrfToken } from "../csrf.js";
import { timeoutSignal } from "../timeout.js";

const PAUSE_MS = 1500;
const RETRY_MS = 4000;
const PATIENCE_MS = 8000;
const LARGEST_KEEPALIVE = 60000;

/** Storage may be full, or forbidden. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function keepSaved(form, status) {
  const prefix = `workshop:${form.dataset.browser}:`;
  const { tab, edit, source } = form.elements;
  // A duplicated tab, or one that the browser restores, would otherwise share another's name.
  tab.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let unsent = null;
  let isStored = false;
  let timer;

  const isTooLong = (text = source.value) => [...text].length > Number(form.dataset.longest);

  /** Unless its tab has stored something newer. */
  function forget(draft) {
    withStorage((stored) => stored[prefix + draft.tab] === JSON.stringify(draft) && stored.removeItem(prefix + draft.tab));
  }

  async function send(draft) {
    const body = new URLSearchParams(draft);
    const response = await fetch(form.dataset.saveUrl, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
      body,
      keepalive: String(body).length < LARGEST_KEEPALIVE,
      signal: timeoutSignal(PATIENCE_MS),
    });
    const answer = await response.json();
    if (!response.ok) throw new RangeError(answer.refusal);
    forget(draft);
    return answer;
  }

  /** Whether the server now has everything. */
  async function save() {
    clearTimeout(timer);
    const draft = unsent;
    if (!draft) return true;
    if (isTooLong()) {
      status.textContent = gettext("Too long to save");
      return false;
    }
    try {
      await send(draft);
      if (unsent === draft) [unsent, status.textContent] = [null, gettext("Saved")];
    } catch (error) {
      const waiting = isStored ? gettext("Offline. Kept on this device.") : gettext("Offline. Not saved yet.");
      status.textContent = error instanceof RangeError ? error.message : waiting;
      if (unsent === draft) timer = setTimeout(save, RETRY_MS);
    }
    return !unsent;
  }

  function changed() {
    edit.value = Number(edit.value) + 1;
    unsent = { tab: tab.value, edit: edit.value, source: source.value, at: Date.now() };
    isStored = withStorage((stored) => stored.setItem(prefix + tab.value, JSON.stringify(unsent)) ?? true);
    status.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  }

  /** What earlier visits could not send, oldest first. */
  function leftOver() {
    const drafts = withStorage((stored) => Object.keys(stored).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(stored[key])));
    return (drafts ?? []).sort((one, other) => one.at - other.at);
  }

  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
  addEventListener("online", save);
  addEventListener("beforeunload", (event) => unsent && !isStored && event.preventDefault());
  return { changed, forget, isTooLong, leftOver, save, send };
}
