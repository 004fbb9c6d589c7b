// Draws the record, the end of a sale, and what is being kept where.
import { byId, fill } from "./dom.js";
import { recordsOf } from "./progress.js";
import { SIZES, opponentOf, outcomeOf, positionOf } from "./rules.js";
import { count, recordLine, saleResult } from "./words.js";

/** The record shown is the one against the opponent on the page. */
export function showRecords(player) {
  const { sale } = player;
  const opponent = opponentOf(sale);
  const records = recordsOf(player.storeOf(sale).read());
  fill(byId("record-heading"), { opponent: opponent === "expert" ? "the Expert" : "Classic" });
  for (const [size, { wins, losses, best }] of Object.entries(records)) {
    fill(document.querySelector(`[data-size="${size}"]`), { wins, losses, best: best ?? "–" });
  }
  const draw = outcomeOf(positionOf(sale)) === "drawn" ? "A draw counts as a loss. " : "";
  const name = SIZES[sale.size].name + (opponent === "expert" ? " Expert" : "");
  const record = draw + recordLine(name, records[sale.size]);
  fill(byId("ending"), {
    result: saleResult(sale),
    record: sale.practice ? "This was practice, so it stays off your record." : record,
  });
}

function savingStatus({ saving, outbox }, trouble) {
  const waiting = outbox.length ? `${count(outbox.length, "sale")} waiting to be saved.` : "";
  if (!saving) return `Saving is off: sales count on this device only. ${waiting}`;
  return `${waiting} ${trouble}`.trim() || "Nothing is waiting to be saved.";
}

export function showKeeping(player, outbox) {
  byId("not-kept").hidden = player.isKept;
  byId("as-guest").hidden = Boolean(outbox);
  byId("as-account").hidden = !outbox;
  byId("saving").checked = player.saving;
  if (outbox) fill(byId("as-account"), { status: savingStatus(player, outbox.trouble) });
}
