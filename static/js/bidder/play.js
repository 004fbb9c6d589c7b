// The game's page: each action changes the stored progress, and the page is drawn from that.
import { findAccount, reloadWhenAccountChanges } from "./account.js";
import { BidForm } from "./bid-form.js";
import { askCoach, coachStarted } from "./coach.js";
import { byId, confirmed, replayAnimations } from "./dom.js";
import { Outbox } from "./outbox.js";
import { withBid, withNewSale, withPractice } from "./progress.js";
import { showKeeping, showRecords } from "./record-view.js";
import { ReviewView } from "./review-view.js";
import { DEFAULT_SIZE, isOver, isUnderWay, positionOf } from "./rules.js";
import { announce, showStall } from "./stall-view.js";
import { Store } from "./storage.js";
import { hintLine } from "./words.js";

const game = byId("game");
const sizeMenu = byId("size");
const account = findAccount();
const store = new Store(account?.key);
const outbox = account && new Outbox({ store, url: game.dataset.saveUrl, accountKey: account.key, onChange: show });
const bidForm = new BidForm(bid);
const reviewView = new ReviewView({ onRetry: retry });
let shownSale = null;

// The stored sale can move on under this page, in another tab or while a dialog is open.
const isShown = (sale) => JSON.stringify(sale) === JSON.stringify(shownSale);

function show() {
  let progress = store.read();
  if (!progress.sale) progress = store.update((stored) => withNewSale(stored, DEFAULT_SIZE));
  showRecords(progress);
  showKeeping(progress, { isKept: store.isKept, outbox });
  if (!isShown(progress.sale)) showSale(progress.sale);
}

function showSale(sale) {
  if (sale.size !== shownSale?.size) sizeMenu.value = sale.size;
  shownSale = sale;
  showStall(sale);
  bidForm.reset(positionOf(sale).purse);
  byId("bid-form").hidden = isOver(sale);
  byId("ending").hidden = !isOver(sale);
  if (isOver(sale)) reviewView.show(sale);
  else reviewView.hide();
}

function apply(change) {
  store.update(change);
  show();
}

/** Applies a change that moves the sale on, with its animation and its announcement. */
function advance(change) {
  apply(change);
  replayAnimations(game);
  announce(shownSale);
}

function bid(amount) {
  advance((progress) => (isShown(progress.sale) ? withBid(progress, amount, { signedIn: Boolean(account) }) : progress));
  if (!isOver(shownSale)) return;
  byId("ending").focus({ preventScroll: true });
  outbox?.send();
}

function deal() {
  advance((progress) => withNewSale(progress, sizeMenu.value));
}

async function newGame() {
  if (isUnderWay(shownSale) && !shownSale.practice && !(await confirmed("confirm-leave"))) return;
  deal();
  byId("bid").focus({ preventScroll: true });
}

function retry(sale, lot) {
  advance((progress) => withPractice(progress, sale, lot));
  byId("bid").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function hint() {
  if (!shownSale.practice && !(await confirmed("confirm-hint"))) return;
  if (isOver(shownSale)) return;
  apply((progress) => (isShown(progress.sale) ? withPractice(progress, progress.sale) : progress));
  const sale = shownSale;
  const answer = await askCoach("hint", sale);
  if (isShown(sale)) bidForm.showHint(hintLine(answer));
}

byId("new-game").addEventListener("click", newGame);
byId("play-again").addEventListener("click", newGame);
byId("hint").addEventListener("click", hint);
sizeMenu.addEventListener("change", () => shownSale.bids.length === 0 && deal());
byId("saving").addEventListener("change", ({ target }) => {
  apply((progress) => ({ ...progress, saving: target.checked }));
  outbox.send();
});
addEventListener("storage", ({ key }) => key === store.name && show());

if (account) reloadWhenAccountChanges();
apply((progress) => ({ ...progress, savedRecords: account?.records ?? progress.savedRecords }));
outbox?.send();

// Plain HTTP has no service workers, and a browser may refuse one. Only reopening offline needs it.
const registered = navigator.serviceWorker?.register(game.dataset.serviceWorkerUrl);
Promise.allSettled([coachStarted, registered]).then(() => game.toggleAttribute("data-ready", true));
