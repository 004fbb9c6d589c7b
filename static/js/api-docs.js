// Swagger UI leaves some controls unnamed, and its scrolling examples out of the keyboard's reach.
const LABELS = { textarea: "Request body", ".copy-to-clipboard button": "Copy", ".close-modal": "Close" };
const sheet = document.getElementById("swagger-ui");

new MutationObserver(() => {
  for (const [selector, label] of Object.entries(LABELS)) {
    for (const control of sheet.querySelectorAll(selector)) control.setAttribute("aria-label", label);
  }
  for (const example of sheet.querySelectorAll("pre")) example.tabIndex = 0;
}).observe(sheet, { childList: true, subtree: true });
