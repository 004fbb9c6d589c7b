import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as actions from "../../../static/js/bidder/progress.js";
import { rewind } from "../../../static/js/bidder/rules.js";
import { Store } from "../../../static/js/bidder/storage.js";
import { fillStorage, saleNamed, sample } from "./support.js";

const VERSION_1 = sample("storage-v1.json");
const GUEST = VERSION_1["bidder:guest"];
const ACCOUNT_KEY = "7-1767225600";
let entries;

beforeEach(() => {
  entries = fillStorage(VERSION_1);
});

function refuse() {
  throw new Error("Refused");
}

/** Plays the last lot of a sale from the vectors, starting from no record. */
function finish(name, { signedIn = false, saving = true, practice = false } = {}) {
  const sale = saleNamed(name);
  const progress = { ...new Store("new").read(), saving, sale: { ...rewind(sale, sale.lots.length - 1), practice } };
  return actions.withBid(progress, sale.bids.at(-1), { signedIn });
}

// storage-v1.json is what players' browsers hold. Never edit it: teach salvage() to read it.
test("version 1 opens whole", () => {
  assert.deepEqual(new Store().read(), GUEST);
  assert.deepEqual(new Store(ACCOUNT_KEY).read(), VERSION_1[`bidder:account:${ACCOUNT_KEY}`]);
});

test("damage to one part costs only that part", () => {
  const damaged = { ...GUEST, sale: { ...GUEST.sale, bids: [99, 3] }, outbox: [null, { key: "k" }] };
  entries.set("bidder:guest", JSON.stringify({ ...damaged, records: { ...GUEST.records, medium: { wins: -1 } } }));
  const medium = { wins: 0, losses: 0, best: null };
  assert.deepEqual(new Store().read(), { ...GUEST, sale: null, records: { ...GUEST.records, medium } });
});

for (const text of ["{", "null", "7", "[]", '{"sale": {"size": "constructor"}, "records": 3, "outbox": {}}']) {
  test(`play starts afresh from ${text}`, () => {
    entries.set("bidder:guest", text);
    new Store().update((progress) => ({ ...progress, sale: actions.newSale("small") }));
    assert.equal(new Store().read().sale.lots.length, 5);
  });
}

for (const [name, methods] of Object.entries({ full: ["setItem"], blocked: ["getItem", "setItem"] })) {
  test(`${name} storage leaves the progress in memory`, () => {
    for (const method of methods) localStorage[method] = refuse;
    const store = new Store();
    store.update((progress) => ({ ...progress, sale: actions.newSale("large") }));
    assert.equal(store.read().sale.size, "large");
    assert.equal(store.isKept, false);
  });
}

test("what a later release wrote is not overwritten", () => {
  entries.set("bidder:guest", '{"version": 2}');
  const store = new Store();
  store.update((progress) => ({ ...progress, sale: actions.newSale("large") }));
  assert.equal(store.read().sale.size, "large");
  assert.equal(entries.get("bidder:guest"), '{"version": 2}');
});

test("only a win sets the best result, and a draw is a loss", () => {
  assert.deepEqual(finish("won").records.small, { wins: 1, losses: 0, best: 5 });
  assert.deepEqual(finish("every lot tied").records.small, { wins: 0, losses: 1, best: null });
  assert.deepEqual(finish("overpaid").records.medium, { wins: 0, losses: 1, best: null });
});

test("practice is neither recorded nor sent", () => {
  const progress = finish("won", { signedIn: true, practice: true });
  assert.deepEqual([actions.recordsOf(progress).small.wins, progress.outbox], [0, []]);
});

test("a sale counts once whether it is waiting, saved, refused or never sent", () => {
  const waiting = finish("won", { signedIn: true });
  const [{ key }] = waiting.outbox;
  const saved = actions.withSaved(waiting, key, finish("won").records);
  const refused = actions.withRefused(actions.withRefused(waiting, key), key);
  const unsent = finish("won", { signedIn: true, saving: false });
  for (const progress of [waiting, saved, refused, unsent]) assert.equal(actions.recordsOf(progress).small.wins, 1);
  for (const progress of [saved, refused, unsent]) assert.deepEqual(progress.outbox, []);
});

test("the record adds the profile, the outbox and this device", () => {
  const { small, medium } = actions.recordsOf(new Store(ACCOUNT_KEY).read());
  assert.deepEqual([small, medium], [{ wins: 3, losses: 2, best: 5 }, { wins: 1, losses: 0, best: 19 }]);
});
