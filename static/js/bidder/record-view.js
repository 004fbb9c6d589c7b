// Draws the record, the end of a sale, and what is being kept where.
import { byId, fill } from "./dom.js";
import { recordsOf } from "./progress.js";
import { SIZES, outcomeOf, positionOf } from "./rules.js";
import { count, recordLine, saleResult } from "./words.js";

export function showRecords(progress) {
  const records = recordsOf(progress);
  for (const [size, { wins, losses, best }] of Object.entries(records)) {
    fill(document.querySelector(`[data-size="${size}"]`), { wins, losses, best: best ?? "–" });
  }
  const { sale } = progress;
  const draw = outcomeOf(positionOf(sale)) === "drawn" ? "A draw counts as a loss. " : "";
  const record = draw + recordLine(SIZES[sale.size].name, records[sale.size]);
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

export function showKeeping(progress, { isKept, outbox }) {
  byId("not-kept").hidden = isKept;
  byId("as-guest").hidden = Boolean(outbox);
  byId("as-account").hidden = !outbox;
  byId("saving").checked = progress.saving;
  if (outbox) fill(byId("as-account"), { status: savingStatus(progress, outbox.trouble) });
}
