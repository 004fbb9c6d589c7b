import { enableCopyButtons } from "./copy.js";

enableCopyButtons();

// Reloading the page that shows a new key must not send the form again.
history.replaceState(null, "", document.querySelector("[data-url]").dataset.url);
