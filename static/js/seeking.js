const PATIENCE_MS = 8000;

setTimeout(() => (document.getElementById("meanwhile").hidden = false), PATIENCE_MS);

// So that nobody is matched with a page that has just gone.
const form = document.getElementById("stop-seeking");
addEventListener("pagehide", () => navigator.sendBeacon(form.action, new FormData(form)));
