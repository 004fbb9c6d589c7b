// The puzzles change at the reader's own midnight, which only the browser knows.

const YEAR_SECONDS = 365 * 24 * 60 * 60;

const minutes = -new Date().getTimezoneOffset();
const cookie = `utc_offset=${minutes}`;
const isTold = () => document.cookie.split("; ").includes(cookie);

if (!isTold()) {
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  // This page was made for another zone. The server's time decides, since a phone's may be wrong.
  const made = document.querySelector("meta[name=puzzles-of]")?.dataset;
  const today = made && new Date(1000 * (Number(made.now) + 60 * minutes)).toISOString();
  if (made && isTold() && (made.counts || !today.startsWith(made.day))) location.reload();
}
