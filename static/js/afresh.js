// Empties what the last guest left in this browser's storage. Clear-Site-Data would not do: it
// needs HTTPS, and would take the sales that an account has yet to send from Bidder.

const GUESTS_OWN = /^(workshop:|bidder:guest)/;

try {
  for (const key of Object.keys(localStorage)) if (GUESTS_OWN.test(key)) localStorage.removeItem(key);
  sessionStorage.clear();
  // The other tabs hear of it in account.js.
  localStorage.setItem("lantern-auction:afresh", Date.now());
} catch {
  // Storage is switched off, so it holds nothing.
}
