// Progress in local storage, an entry for each opponent of a guest or an account. Storage that is
// blocked, full or damaged never stops play: the progress then lives in memory.
import { recordsBy } from "./records.js";
import { isOver, isPossible } from "./rules.js";

const VERSION = 1;

export function readJson(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

/** Says whether the value was stored. */
export function writeJson(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isRecord = (record) => isCount(record?.wins) && isCount(record.losses) && isCount(record.best ?? 0);
const isLetter = (letter) => typeof letter?.key === "string" && isPossible(letter.sale) && isOver(letter.sale);
const soundRecords = (records) => recordsBy((size) => (isRecord(records?.[size]) ? records[size] : null));

/** Keeps every part that is sound, so that damage to one part costs only that part. */
function salvage(stored) {
  return {
    version: VERSION,
    sale: isPossible(stored?.sale) ? stored.sale : null,
    records: soundRecords(stored?.records),
    saving: stored?.saving !== false,
    outbox: Array.isArray(stored?.outbox) ? stored.outbox.filter(isLetter) : [],
    savedRecords: soundRecords(stored?.savedRecords),
  };
}

export class Store {
  /** False while the latest progress is only in memory. */
  isKept = true;
  name;
  #progress = salvage(null);

  constructor(accountKey, opponent = "classic") {
    const owner = accountKey ? `bidder:account:${accountKey}` : "bidder:guest";
    this.name = opponent === "classic" ? owner : `${owner}:${opponent}`;
  }

  /** Reads afresh each time, since another tab may have played on. */
  read() {
    const stored = this.isKept ? readJson(this.name) : null;
    if (stored !== null) this.#progress = salvage(stored);
    return this.#progress;
  }

  update(change) {
    this.#progress = change(this.read());
    // What a later release wrote is left for that release.
    const isNewer = readJson(this.name)?.version > VERSION;
    this.isKept = !isNewer && writeJson(this.name, this.#progress);
    return this.#progress;
  }
}
