// A button with data-copy="ID" copies the text of that element.

const CONFIRMATION_MS = 2000;

export function enableCopyButtons() {
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const copied = await copy(document.getElementById(button.dataset.copy));
    button.textContent = copied ? gettext("Copied") : gettext("Selected");
    setTimeout(() => (button.textContent = gettext("Copy")), CONFIRMATION_MS);
  });
}

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    return true;
  } catch {
    // Plain HTTP on a home network has no clipboard API.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}
