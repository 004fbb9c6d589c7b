// Whose sales these are. A page from the server says so. The offline page is the same for everyone,
// so it goes by the last page that did, unless someone has signed in or out since: the server
// renews the CSRF cookie at both.
import { csrfToken } from "../csrf.js";
import { pageData } from "./dom.js";
import { readJson, writeJson } from "./storage.js";

const REMEMBERED = "bidder:signed-in";

// Enough to notice a change, and too little to stand in for the token.
const stamp = () => csrfToken().slice(0, 8);

/** The signed-in account as { key, records }, or null. The offline page has no records. */
export function findAccount() {
  const told = pageData("account");
  if (told !== undefined) {
    writeJson(REMEMBERED, told && { key: told.key, stamp: stamp() });
    return told;
  }
  const remembered = readJson(REMEMBERED);
  return stamp() && remembered?.stamp === stamp() ? { key: remembered.key } : null;
}

/** A tab left open must not go on as someone who has signed out in another. */
export function reloadWhenAccountChanges() {
  const first = stamp();
  const check = () => stamp() !== first && location.reload();
  addEventListener("focus", check);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
