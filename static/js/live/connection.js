// Keeps a live part of the page current: by socket when there is one, and by polling when not.
// htmx's ws extension is not used: it reconnects on only some close codes, and waits up to a minute.
import { csrfToken } from "../csrf.js";
import { timeoutSignal } from "../timeout.js";
import { pulseOf, show } from "./regions.js";

const POLL_MS = 1500;
const LONGEST_RETRY_MS = 15000;
// A socket can die without closing. The server beats every 2 s for a player, and 10 s for others.
const PLAYERS_SILENCE_MS = 4000;
const SILENCE_MS = 20000;
export const REQUEST_TIMEOUT_MS = 4000;
// Its name changes with each release, and the server has a page of another release reload.
const STATIC_FOLDER = new URL("../..", import.meta.url).pathname;
// A page keeps its language, even if another is then chosen in another tab.
export const LANGUAGE = document.documentElement.lang;

export function stayConnected(live) {
  const banner = document.getElementById("connection");
  let socket = null;
  let connectedAs;
  let retryMs = POLL_MS;
  let retryAt = 0;
  let heardAt = Date.now();
  let isPolling = false;

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const isSeated = () => "seated" in pulseOf(live);

  function connect() {
    hangUp();
    connectedAs = csrfToken();
    heardAt = Date.now();
    retryAt = Date.now() + retryMs;
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    try {
      const origin = location.origin.replace("http", "ws");
      socket = new WebSocket(`${origin}${live.dataset.url}/socket?language=${LANGUAGE}`);
    } catch {
      return;
    }
    socket.onmessage = ({ data }) => {
      retryMs = POLL_MS;
      heardAt = Date.now();
      banner.hidden = true;
      const wasSeated = isSeated();
      if (data) show(live, data);
      // The socket's cookies may be older than the page's, as after a change of password here.
      if (wasSeated && !isSeated()) setTimeout(poll, POLL_MS);
    };
    socket.onclose = poll;
  }

  function hangUp() {
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  async function poll() {
    if (isPolling) return;
    isPolling = true;
    try {
      const query = `static=${STATIC_FOLDER}&language=${LANGUAGE}${isOpen() ? "" : "&polling"}`;
      const response = await fetch(`${live.dataset.url}/regions?${query}`, {
        signal: timeoutSignal(REQUEST_TIMEOUT_MS),
      });
      if (!response.ok) throw new Error(response.statusText);
      if (response.headers.has("HX-Refresh")) return location.reload();
      const html = await response.text();
      const [version, wasSeated] = [pulseOf(live).version, isSeated()];
      if (!banner.hidden) retryAt = 0;
      banner.hidden = true;
      show(live, html);
      // News that an open socket did not bring: it may be dead.
      if (isOpen() && (pulseOf(live).version !== version || isSeated() !== wasSeated)) connect();
    } catch {
      banner.hidden = false;
    } finally {
      isPolling = false;
    }
  }

  function check() {
    const isSilent = Date.now() - heardAt > (isSeated() ? PLAYERS_SILENCE_MS : SILENCE_MS);
    if (isOpen() && isSilent) hangUp();
    if (!isOpen() || !banner.hidden) poll();
    // A socket belongs to whoever opened it, so it does not outlast a sign-in or a sign-out.
    if (connectedAs !== csrfToken() || (!isOpen() && Date.now() >= retryAt)) connect();
  }

  function wake() {
    if (document.hidden) return;
    retryAt = 0;
    poll();
  }

  connect();
  setInterval(check, POLL_MS);
  live.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.language = LANGUAGE));
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", poll);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  return { isOpen, poll };
}
