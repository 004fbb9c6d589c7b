// Whose sales these are. A page from the server says so. The offline page is the same for everyone,
// so it goes by the last page that did. If someone has signed in or out since, which renews the CSRF
// cookie, it goes by the cookie that bidder/middleware.py set then.
import { csrfToken } from "../csrf.js";
import { pageData } from "./dom.js";
import { readJson, writeJson } from "./storage.js";

const REMEMBERED = "bidder:signed-in";

// Enough to notice a change, and too little to stand in for the token.
const stamp = () => csrfToken().slice(0, 8);

function keyInCookie() {
  const start = `${pageData("account-cookie")}=`;
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(start))?.slice(start.length);
}

/** The signed-in account, or null. The offline page knows its key, and nothing of its profile. */
export function findAccount() {
  const told = pageData("account");
  if (told !== undefined) {
    writeJson(REMEMBERED, told && { key: told.key, stamp: stamp() });
    return told;
  }
  const remembered = readJson(REMEMBERED);
  const key = stamp() && remembered?.stamp === stamp() ? remembered.key : keyInCookie();
  return key ? { key } : null;
}

/** A tab left open must not go on as somebody else after a sign-in or sign-out in another. */
export function reloadWhenAccountChanges() {
  const first = stamp();
  const check = () => stamp() !== first && location.reload();
  addEventListener("focus", check);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
