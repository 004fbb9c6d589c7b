// A player's progress against one opponent, and what each action does to it. Every function returns a new value.
// docs/bidder.md describes the fields.
import { addRecords, addResult, recordsBy } from "./records.js";
import { deal, isOver, placeBid, rewind } from "./rules.js";

export function newSale(size, opponent = "classic", random = Math.random) {
  return { ...deal(size, random), practice: false, ...(opponent !== "classic" && { opponent }) };
}

export const asPractice = (sale, lot = sale.bids.length) => ({ ...rewind(sale, lot), practice: true });

/** The last bid files the sale in the same step, so that a reload can never count it twice. */
export function withBid(progress, bid, { signedIn, odds, random = Math.random }) {
  const sale = placeBid(progress.sale, bid, random, odds);
  if (!isOver(sale) || sale.practice) return { ...progress, sale };
  if (!signedIn || !progress.saving) return { ...progress, sale, records: addResult(progress.records, sale) };
  const letter = { key: newKey(), finishedAt: new Date().toISOString(), sale };
  return { ...progress, sale, outbox: [...progress.outbox, letter] };
}

const without = (outbox, key) => outbox.filter((letter) => letter.key !== key);

export function withSaved(progress, key, savedRecords) {
  return { ...progress, outbox: without(progress.outbox, key), savedRecords };
}

/** A sale whose answer was lost is already in the profile's record, and must not count twice. */
export function withProfile(progress, savedRecords, savedKeys) {
  return { ...progress, outbox: savedKeys.reduce(without, progress.outbox), savedRecords };
}

export const withGuests = (progress, guests) => ({ ...progress, records: addRecords(progress.records, guests.records) });
export const withoutResults = (progress) => ({ ...progress, records: recordsBy(() => null) });

/** A sale that the server will never take still counts on this device. */
export function withRefused(progress, key) {
  const letter = progress.outbox.find((waiting) => waiting.key === key);
  if (!letter) return progress;
  return { ...progress, outbox: without(progress.outbox, key), records: addResult(progress.records, letter.sale) };
}

/** A sale is in just one of three places: on the profile, on its way there, or only here. */
export function recordsOf({ savedRecords, outbox, records }) {
  return outbox.map((letter) => letter.sale).reduce(addResult, addRecords(savedRecords, records));
}

// Plain HTTP has no crypto.randomUUID.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
