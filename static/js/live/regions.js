// Pushes, polls and answers race one another. A region is swapped only when it is at least as new
// as what is shown and differs from it, and the focus and typed text come through the swap.

export function show(live, html) {
  htmx.swap(live, html, { swapStyle: "none" });
}

/** What the last message told the page's scripts. */
export function pulseOf(live) {
  return live.querySelector(".pulse")?.dataset ?? {};
}

export function guardRegions(table) {
  let newest = Number(pulseOf(table).version ?? 0);
  let leaving = null;

  table.addEventListener("htmx:oobBeforeSwap", (event) => {
    const shown = event.detail.target;
    const { version, digest } = event.detail.fragment.firstElementChild.dataset;
    leaving = null;
    if (!version) return;
    const isStale = Number(version) < newest;
    newest = Math.max(newest, Number(version));
    if (isStale || (digest && digest === shown.dataset.digest)) {
      event.detail.shouldSwap = false;
    } else {
      leaving = shown;
      keepFocusAndText(shown);
    }
  });

  table.addEventListener("htmx:oobAfterSwap", () => {
    if (!leaving) return;
    const region = document.getElementById(leaving.id);
    leaving = null;
    queueMicrotask(() => region.dispatchEvent(new Event("table:swapped", { bubbles: true })));
  });
}

/** Call back with a region now, and again each time that it is swapped. */
export function onRegion(table, id, callback) {
  callback(document.getElementById(id));
  onSwap(table, id, callback);
}

export function onSwap(table, id, callback) {
  table.addEventListener("table:swapped", ({ target }) => target.id === id && callback(target));
}

function keepFocusAndText(old) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const typed = [...old.querySelectorAll("[data-keep]")];

  // By then every region of this message is in place.
  queueMicrotask(() => {
    for (const { id, value } of typed) {
      const field = document.getElementById(id);
      if (field) field.value = value;
    }
    if (!focused) return;
    const same = focused.id && document.getElementById(focused.id);
    const next = same || document.querySelector("[data-url] [data-focus]");
    next?.focus({ preventScroll: true });
  });
}
