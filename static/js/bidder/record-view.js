// Draws the record, the end of a sale, and what is being kept where.
import { fill } from "../language.js";
import { byId, setParts } from "./dom.js";
import { recordsOf } from "./progress.js";
import { salesIn } from "./records.js";
import { outcomeOf, positionOf } from "./rules.js";
import { recordLine, saleResult, sentences } from "./words.js";

const sectionOf = (opponent) => byId(`record-${opponent}`);

export function showRecords(player) {
  for (const [opponent, store] of Object.entries(player.stores)) {
    for (const [size, { wins, losses, best }] of Object.entries(recordsOf(store.read()))) {
      setParts(sectionOf(opponent).querySelector(`[data-size="${size}"]`), { wins, losses, best: best ?? "–" });
    }
  }
  const { sale } = player;
  const draw = outcomeOf(positionOf(sale)) === "drawn" ? gettext("A draw counts as a loss.") : "";
  const record = sentences(draw, recordLine(sale.size, recordsOf(player.storeOf(sale).read())[sale.size]));
  setParts(byId("ending"), {
    result: saleResult(sale),
    record: sale.practice ? gettext("Practice does not count in your record.") : record,
  });
}

function onlyHereLine(records) {
  const played = Object.entries(records).filter(([, { wins, losses }]) => wins + losses);
  const lines = played.map(([size, { wins, losses }]) => recordLine(size, { wins, losses }));
  return lines.length ? sentences(gettext("These results are on this device only."), ...lines) : "";
}

function savingStatus({ saving, outbox, stores }, trouble) {
  const count = outbox.length;
  const waiting = count && fill(ngettext("%(count)s sale waiting to be saved.", "%(count)s sales waiting to be saved.", count), { count });
  if (!saving) return sentences(gettext("Saving is off: sales count on this device only."), waiting);
  if (waiting || trouble) return sentences(waiting, trouble);
  const onlyHere = Object.values(stores).reduce((sum, store) => sum + salesIn(store.read().records), 0);
  if (!onlyHere) return gettext("Nothing is waiting to be saved.");
  const sentence = ngettext(
    "%(count)s sale will stay on this device only. Any others are on your profile.",
    "%(count)s sales will stay on this device only. Any others are on your profile.",
    onlyHere,
  );
  return fill(sentence, { count: onlyHere });
}

export function showKeeping(player, outbox) {
  byId("not-kept").hidden = player.isKept;
  byId("as-guest").hidden = Boolean(outbox);
  byId("as-account").hidden = !outbox;
  byId("saving").checked = player.saving;
  if (!outbox) return;
  setParts(byId("as-account"), { status: savingStatus(player, outbox.trouble) });
  byId("sign-in-again").hidden = !outbox.needsSignIn;
  for (const [opponent, store] of Object.entries(player.stores)) {
    setParts(sectionOf(opponent), { "only-here": onlyHereLine(store.read().records) });
  }
}
