import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Player } from "../../../static/js/bidder/player.js";
import { newSale, recordsOf } from "../../../static/js/bidder/progress.js";
import { fillStorage, sample } from "./support.js";

const VERSION_1 = sample("storage-v1.json");
const GUEST = VERSION_1["bidder:guest"];
const KEY = "7-1767225600";
const ACCOUNT = VERSION_1[`bidder:account:${KEY}`];
const winsOf = (player, opponent = "classic") => recordsOf(player.stores[opponent].read()).small.wins;

beforeEach(() => fillStorage(VERSION_1));

test("version 1 opens as Classic", () => {
  const player = new Player(KEY);
  assert.deepEqual([player.sale, player.outbox, player.saving], [ACCOUNT.sale, ACCOUNT.outbox, false]);
  assert.deepEqual([winsOf(player), winsOf(player, "expert")], [3, 0]);
});

test("the Expert's entry opens whole, and leaves Classic's as an older page expects it", () => {
  const stored = sample("storage-v1-expert.json");
  fillStorage({ ...VERSION_1, ...stored });
  assert.deepEqual(new Player().stores.expert.read(), stored["bidder:guest:expert"]);
  new Player().sale = newSale("large", "expert");
  assert.deepEqual(JSON.parse(localStorage.getItem("bidder:guest")), { ...GUEST, sale: null });
  new Player().sale = GUEST.sale;
  assert.deepEqual(new Player().sale, GUEST.sale);
});

test("a guest's records and sale move to the account, once", () => {
  fillStorage({ ...VERSION_1, ...sample("storage-v1-expert.json") });
  const { sale } = new Player();
  for (let visit = 0; visit < 2; visit++) new Player("new").takeOver(new Player());
  const [account, guest] = [new Player("new"), new Player()];
  assert.deepEqual([account.sale, winsOf(account), winsOf(account, "expert")], [sale, 3, 2]);
  assert.deepEqual([guest.sale, winsOf(guest), winsOf(guest, "expert")], [null, 0, 0]);
});

test("an account's own sale under way is not replaced", () => {
  new Player(KEY).takeOver(new Player());
  assert.deepEqual([new Player(KEY).sale, new Player().sale, winsOf(new Player(KEY))], [ACCOUNT.sale, GUEST.sale, 6]);
});

test("the guest keeps what the account has no room for", () => {
  const { setItem } = localStorage;
  localStorage.setItem = (name, text) => (name.includes("account") ? assert.fail("Full") : setItem(name, text));
  new Player("new").takeOver(new Player());
  assert.deepEqual(new Player().stores.classic.read(), GUEST);
});

test("a waiting sale that the profile already has is counted once", () => {
  const player = new Player(KEY);
  const records = { ...ACCOUNT.savedRecords, small: { wins: 3, losses: 2, best: 5 } };
  player.learn({ records, expertRecords: GUEST.savedRecords, savedKeys: [ACCOUNT.outbox[0].key] });
  assert.deepEqual([winsOf(player), player.outbox], [3, []]);
});
