// The markup lives in templates/bidder/. Scripts find its parts by their data-part names.

export const byId = (id) => document.getElementById(id);
export const part = (root, name) => root.querySelector(`[data-part="${name}"]`);
export const copyOf = (templateId) => byId(templateId).content.firstElementChild.cloneNode(true);

/** Sets the text of the named parts. Unchanged text is left alone, so it is not announced again. */
export function setParts(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const element = part(root, name);
    if (element.textContent !== String(text)) element.textContent = text;
  }
  return root;
}

/** What Django's json_script put in the page under this id, if anything. */
export function pageData(id) {
  return byId(id) ? JSON.parse(byId(id).textContent) : undefined;
}

/** Points a <use> at one of the drawings in art.svg. */
export const draw = (use, drawing) => use.setAttribute("href", `#art-${drawing}`);

/** Plays an element's entrance again. */
export function replayAnimations(element) {
  element.classList.remove("is-fresh");
  element.getBoundingClientRect();
  element.classList.add("is-fresh");
}

/** Opens a dialog, and resolves to whether the player said yes. */
export function confirmed(dialogId) {
  const dialog = byId(dialogId);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
