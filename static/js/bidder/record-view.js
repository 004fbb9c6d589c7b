// Draws the record, the end of a sale, and what is being kept where.
import { byId, fill } from "./dom.js";
import { recordsOf } from "./progress.js";
import { salesIn } from "./records.js";
import { SIZES, opponentOf, outcomeOf, positionOf } from "./rules.js";
import { count, recordLine, saleResult } from "./words.js";

const sectionOf = (opponent) => byId(`record-${opponent}`);

export function showRecords(player) {
  for (const [opponent, store] of Object.entries(player.stores)) {
    for (const [size, { wins, losses, best }] of Object.entries(recordsOf(store.read()))) {
      fill(sectionOf(opponent).querySelector(`[data-size="${size}"]`), { wins, losses, best: best ?? "–" });
    }
  }
  const { sale } = player;
  const draw = outcomeOf(positionOf(sale)) === "drawn" ? "A draw counts as a loss. " : "";
  const name = SIZES[sale.size].name + (opponentOf(sale) === "expert" ? " Expert" : "");
  const record = draw + recordLine(name, recordsOf(player.storeOf(sale).read())[sale.size]);
  fill(byId("ending"), {
    result: saleResult(sale),
    record: sale.practice ? "This was practice, so it stays off your record." : record,
  });
}

function onlyHereLine(records) {
  const played = Object.entries(records).filter(([, { wins, losses }]) => wins + losses);
  const sizes = played.map(([size, { wins, losses }]) => `${SIZES[size].name}, ${wins} won and ${losses} lost`);
  return sizes.length ? `On this device only: ${sizes.join("; ")}.` : "";
}

function savingStatus({ saving, outbox, stores }, trouble) {
  const waiting = outbox.length ? `${count(outbox.length, "sale")} waiting to be saved.` : "";
  if (!saving) return `Saving is off: sales count on this device only. ${waiting}`;
  const onlyHere = Object.values(stores).reduce((sum, store) => sum + salesIn(store.read().records), 0);
  const settled = onlyHere
    ? `${count(onlyHere, "sale")} will stay on this device only. Any others are on your profile.`
    : "Nothing is waiting to be saved.";
  return `${waiting} ${trouble}`.trim() || settled;
}

export function showKeeping(player, outbox) {
  byId("not-kept").hidden = player.isKept;
  byId("as-guest").hidden = Boolean(outbox);
  byId("as-account").hidden = !outbox;
  byId("saving").checked = player.saving;
  if (!outbox) return;
  fill(byId("as-account"), { status: savingStatus(player, outbox.trouble) });
  byId("sign-in-again").hidden = !outbox.needsSignIn;
  for (const [opponent, store] of Object.entries(player.stores)) {
    fill(sectionOf(opponent), { "only-here": onlyHereLine(store.read().records) });
  }
}
