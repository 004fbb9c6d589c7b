// What every page needs. It imports nothing, so that Bidder's offline copy has it whole.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 30;
// After this long with no answer, a form may be sent again. The server makes that safe.
const STALLED_MS = 5000;

// The second tap may land on whatever the first put there, so it is known by time and place.
let lastTap = null;
addEventListener(
  "click",
  (event) => {
    const { target, timeStamp, clientX: x, clientY: y } = event;
    const isNear = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PX;
    const button = target.closest("button, input[type=submit]");
    const submits = button?.type === "submit" && button.form?.method === "post";
    if (isNear && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS && submits) {
      event.preventDefault();
    } else {
      lastTap = submits ? { x, y, timeStamp } : null;
    }
  },
  true,
);

// A keyboard's presses all report one place, so any other key between two shows that both are meant.
addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" && key !== " ") lastTap = null;
});

// Last of all listeners, so that it sees only the forms that the browser itself will send.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), STALLED_MS);
  // A sign-in elsewhere on this host, even to another server, changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && form.csrfmiddlewaretoken) form.csrfmiddlewaretoken.value = token;
});

// A page restored by the Back button is busy no more, and its request keys have been used.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
  for (const input of document.querySelectorAll("[name=request_key]")) {
    input.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

// Safari before 17 has no popovers.
const menuButton = document.querySelector(".menu-button");
if (menuButton && !("popoverTargetElement" in menuButton)) {
  const showMenu = (isOpen) => menuButton.setAttribute("aria-expanded", isOpen);
  showMenu(false);
  document.body.addEventListener("click", ({ target }) => showMenu(target.matches(".menu-button[aria-expanded=false]")));
  addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
}

// The server knows only UTC.
for (const time of document.querySelectorAll("time[datetime][data-day]")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
}

// Bidder's offline copy, if this browser has one, follows a change of language on any page.
async function updateOfflineCopy() {
  const registration = await navigator.serviceWorker?.getRegistration("/bidder/");
  if (!registration?.active) return;
  const worker = new URL(registration.active.scriptURL);
  worker.searchParams.set("language", document.documentElement.lang);
  if (worker.href !== registration.active.scriptURL) await navigator.serviceWorker.register(worker);
}
updateOfflineCopy().catch(() => null);
