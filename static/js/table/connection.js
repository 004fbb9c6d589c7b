// Keeps the table current: by socket when there is one, and by polling when there is not.
// htmx's ws extension is not used: it reconnects on only some close codes, and waits up to a minute.
import { csrfToken } from "../csrf.js";

const POLL_MS = 1500;
const LONGEST_RETRY_MS = 15000;
// A socket can die without closing, as when a phone changes networks.
const SILENCE_MS = 20000;
const PUSH_PATIENCE_MS = 400;
const REQUEST_TIMEOUT_MS = 5000;

export function stayConnected(table) {
  const banner = document.getElementById("connection");
  let socket = null;
  let connectedAs;
  let retryMs = POLL_MS;
  let retryAt = 0;
  let heardAt = Date.now();
  let isPolling = false;

  const isOpen = () => socket?.readyState === WebSocket.OPEN;
  const version = () => document.getElementById("pulse").dataset.version;

  function show(html) {
    heardAt = Date.now();
    banner.hidden = true;
    htmx.swap(table, html, { swapStyle: "none" });
  }

  function connect() {
    hangUp();
    connectedAs = csrfToken();
    retryAt = Date.now() + retryMs;
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    try {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}${table.dataset.url}/socket`);
    } catch {
      return;
    }
    socket.onmessage = ({ data }) => {
      retryMs = POLL_MS;
      show(data);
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
      const response = await fetch(`${table.dataset.url}/regions${isOpen() ? "" : "?polling"}`, {
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      const before = version();
      if (!banner.hidden) retryAt = 0;
      show(html);
      // News that an open socket did not bring: it may be dead.
      if (isOpen() && version() !== before) connect();
    } catch {
      banner.hidden = false;
    } finally {
      isPolling = false;
    }
  }

  function check() {
    // A socket belongs to whoever opened it, so it does not outlast a sign-in or a sign-out.
    if (connectedAs !== csrfToken() || (!isOpen() && Date.now() >= retryAt)) connect();
    if (!isOpen() || !banner.hidden || Date.now() - heardAt > SILENCE_MS) poll();
  }

  function wake() {
    if (document.hidden) return;
    retryAt = 0;
    poll();
  }

  connect();
  setInterval(check, POLL_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", poll);
  table.addEventListener("table:overdue", poll);

  // With a socket open, a bid is answered with only the version to expect from it.
  table.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isOpen()) detail.parameters.has_socket = "";
  });
  table.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const expected = Number(xhr.getResponseHeader("Table-Version"));
    setTimeout(() => Number(version()) < expected && poll(), PUSH_PATIENCE_MS);
  });
}
