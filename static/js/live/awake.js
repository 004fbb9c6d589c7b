// Keeps the screen from sleeping. Browsers allow it only over HTTPS and on the machine itself.

/** Call what it returns whenever the answer of `isWanted` may have changed. */
export function keepAwakeWhile(isWanted) {
  let lock = null;

  function tend() {
    // The browser lets go by itself when the page is hidden.
    if (isWanted() && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  document.addEventListener("visibilitychange", tend);
  return tend;
}
