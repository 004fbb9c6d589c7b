import { enableCopyButtons } from "../copy.js";

enableCopyButtons();
document.querySelector("[data-copy]").hidden = false;
