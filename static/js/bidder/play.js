// The game's page: each action changes what the player has stored, and the page is drawn from that.
import { findAccount, reloadWhenAccountChanges } from "./account.js";
import { BidForm } from "./bid-form.js";
import { wordsFor } from "./coach-words.js";
import { askCoach, coachStarted } from "./coach.js";
import { byId, confirmed, setParts, replayAnimations } from "./dom.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { asPractice, newSale, withBid } from "./progress.js";
import { showKeeping, showRecords } from "./record-view.js";
import { ReviewView } from "./review-view.js";
import { DEFAULT_SIZE, isOver, isUnderWay, opponentOf, positionOf } from "./rules.js";
import { announce, showStall } from "./stall-view.js";

const game = byId("game");
const sizeMenu = byId("size");
const opponentMenu = byId("opponent");
const account = findAccount();
const player = new Player(account?.key);
const outbox = account && new Outbox({ player, url: game.dataset.saveUrl, accountKey: account.key, onChange: show });
const bidForm = new BidForm(bid);
const reviewView = new ReviewView({ onRetry: retry });
let shownSale = null;
let expertsThought = null;

// The stored sale can move on under this page: in another tab, or while a dialog or the coach is awaited.
const isSame = (sale, other) => JSON.stringify(sale) === JSON.stringify(other);

function show() {
  player.sale ??= newSale(DEFAULT_SIZE);
  const { sale } = player;
  showRecords(player);
  showKeeping(player, outbox);
  if (!isSame(sale, shownSale)) showSale(sale);
}

function showMenus(sale) {
  sizeMenu.value = sale.size;
  opponentMenu.value = opponentOf(sale);
}

function showSale(sale) {
  showMenus(sale);
  shownSale = sale;
  // The Expert thinks while the player does, before there is a bid to see.
  expertsThought = opponentOf(sale) === "expert" && !isOver(sale) ? askCoach("expertOdds", sale) : null;
  showStall(sale);
  showHint("");
  bidForm.reset(positionOf(sale).purse);
  byId("bid-form").hidden = isOver(sale);
  byId("ending").hidden = !isOver(sale);
  if (isOver(sale)) reviewView.show(sale);
  else reviewView.hide();
}

const showHint = (hint) => setParts(byId("bid-form"), { hint });

/** Shows that the sale has moved on, with its animation and its announcement. */
function advance() {
  show();
  replayAnimations(game);
  announce(shownSale);
}

/** Safari clears a site's storage after a week away. Firefox puts this to the player, so it waits for a result. */
function askToKeep() {
  if (player.hasUnsavedResults) navigator.storage?.persist?.().catch(() => false);
}

async function bid(amount) {
  const sale = shownSale;
  const odds = expertsThought ? await bidForm.waitFor(expertsThought) : undefined;
  if (!isSame(sale, player.sale)) return show();
  const signedIn = Boolean(account) && player.saving;
  player.storeOf(sale).update((progress) => withBid(progress, amount, { signedIn, odds }));
  advance();
  if (!isOver(shownSale)) return;
  byId("ending").focus({ preventScroll: true });
  askToKeep();
  outbox?.send();
}

/** Deals what the menus say, or puts them back: they always describe the sale on the page. */
async function deal() {
  const sale = newSale(sizeMenu.value, opponentMenu.value);
  if (isUnderWay(shownSale) && !shownSale.practice && !(await confirmed("confirm-leave"))) {
    showMenus(shownSale);
    return false;
  }
  player.sale = sale;
  advance();
  return true;
}

async function newGame() {
  if (await deal()) byId("bid").focus({ preventScroll: true });
}

function retry(sale, lot) {
  player.sale = asPractice(sale, lot);
  advance();
  byId("bid").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function hint() {
  if (!shownSale.practice && !(await confirmed("confirm-hint"))) return;
  if (isOver(shownSale) || !isSame(shownSale, player.sale)) return show();
  const sale = asPractice(shownSale);
  player.sale = sale;
  show();
  const answer = await askCoach("hint", sale);
  if (isSame(sale, shownSale)) showHint(wordsFor(sale).hintLine(answer));
}

byId("new-game").addEventListener("click", newGame);
byId("play-again").addEventListener("click", newGame);
byId("hint").addEventListener("click", hint);
for (const menu of [sizeMenu, opponentMenu]) menu.addEventListener("change", deal);
byId("saving").addEventListener("change", ({ target }) => {
  player.saving = target.checked;
  show();
  outbox.send();
});
addEventListener("storage", ({ key }) => Object.values(player.stores).some(({ name }) => name === key) && show());

if (account || byId("offline-copy")) reloadWhenAccountChanges();
if (account?.records) player.learn(account);
if (account) player.takeOver(new Player());
show();
outbox?.send();
askToKeep();

// Plain HTTP has no service workers, and a browser may refuse one. Only reopening offline needs it.
const registered = navigator.serviceWorker?.register(game.dataset.serviceWorkerUrl);
Promise.allSettled([coachStarted, registered]).then(() => game.toggleAttribute("data-ready", true));
