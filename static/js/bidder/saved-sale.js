// A saved sale's page: the stall follows the lot that is chosen in the coach's panel.
import { findAccount, reloadWhenAccountChanges } from "./account.js";
import { byId, confirmed, pageData } from "./dom.js";
import { withPractice } from "./progress.js";
import { ReviewView } from "./review-view.js";
import { isUnderWay, rewind } from "./rules.js";
import { announce, showStall } from "./stall-view.js";
import { Store } from "./storage.js";

const sale = pageData("played");
const store = new Store(findAccount().key);
const reviewView = new ReviewView({ onRetry: retry, onSelect: (lot) => showAfter(lot + 1) });
let soldCount = 0;

async function retry(_, lot) {
  const current = store.read().sale;
  if (current && isUnderWay(current) && !current.practice && !(await confirmed("confirm-leave"))) return;
  store.update((progress) => withPractice(progress, sale, lot));
  if (store.isKept) location.assign(byId("game").dataset.playUrl);
  else byId("not-kept").hidden = false;
}

function showAfter(count) {
  soldCount = count;
  showStall(rewind(sale, count));
  announce(rewind(sale, count));
  byId("back").setAttribute("aria-disabled", count === 0);
  byId("forward").setAttribute("aria-disabled", count === sale.lots.length);
}

function step(by) {
  const count = soldCount + by;
  if (count === 0) showAfter(0);
  else reviewView.select(count - 1);
}

byId("back").addEventListener("click", () => step(-1));
byId("forward").addEventListener("click", () => step(1));
reloadWhenAccountChanges();
showAfter(0);
reviewView.show(sale, 0);
