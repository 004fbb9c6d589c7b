// A saved sale's page: the stall shows the lot that is chosen in the coach's panel, as it was sold.
import { findAccount, reloadWhenAccountChanges } from "./account.js";
import { byId, confirmed, pageData } from "./dom.js";
import { Player } from "./player.js";
import { asPractice } from "./progress.js";
import { ReviewView } from "./review-view.js";
import { isUnderWay, rewind } from "./rules.js";
import { announceSold, showStall } from "./stall-view.js";

const sale = pageData("played");
const player = new Player(findAccount().key);
const reviewView = new ReviewView({ onRetry: retry, onSelect: showLot });
let shownLot = 0;

async function retry(_, lot) {
  const current = player.sale;
  if (current && isUnderWay(current) && !current.practice && !(await confirmed("confirm-leave"))) return;
  player.sale = asPractice(sale, lot);
  if (player.isKept) location.assign(byId("game").dataset.playUrl);
  else byId("not-kept").hidden = false;
}

function showLot(lot) {
  shownLot = lot;
  showStall(rewind(sale, lot + 1), lot);
  announceSold(sale, lot);
  byId("back").setAttribute("aria-disabled", lot === 0);
  byId("forward").setAttribute("aria-disabled", lot === sale.lots.length - 1);
}

byId("back").addEventListener("click", () => reviewView.select(shownLot - 1));
byId("forward").addEventListener("click", () => reviewView.select(shownLot + 1));
reloadWhenAccountChanges();
showLot(0);
reviewView.show(sale, 0);
