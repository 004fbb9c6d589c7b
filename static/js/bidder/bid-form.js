// The slider and its buttons.
import { fill } from "../language.js";
import { byId, setParts } from "./dom.js";

const PAUSE_MS = 450;
const KEY_STEPS = { "+": 1, "=": 1, "-": -1 };

export class BidForm {
  #form = byId("bid-form");
  #slider = byId("bid");
  #pause = null;
  #onBid;

  constructor(onBid) {
    this.#onBid = onBid;
    this.#slider.addEventListener("input", () => this.#choose(this.#slider.valueAsNumber));
    byId("less").addEventListener("click", () => this.#step(-1));
    byId("more").addEventListener("click", () => this.#step(1));
    this.#form.addEventListener("keydown", (event) => this.#onKey(event));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#place();
    });
    // The second half of a double click, tap or key press must not bid 0 on the next lot, nor
    // press whatever has taken the button's place at the end of the sale.
    for (const button of document.querySelectorAll("[data-pauses]")) {
      button.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
      button.addEventListener("click", (event) => this.#ignoreIfHasty(event), { capture: true });
    }
  }

  /** Back to 0, for a new lot. */
  reset(purse) {
    this.#slider.max = purse;
    this.#show(0);
  }

  /** Takes no other bid until the opponent has made up its mind. */
  async waitFor(thought) {
    this.#form.setAttribute("aria-busy", true);
    try {
      return await thought;
    } finally {
      this.#form.removeAttribute("aria-busy");
      this.#setPaused(true);
    }
  }

  #place() {
    if (this.#pause || this.#form.hasAttribute("aria-busy")) return;
    this.#setPaused(true);
    this.#onBid(this.#slider.valueAsNumber);
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_STEPS) this.#step(KEY_STEPS[event.key]);
    if (event.key === "Enter" && event.target === this.#slider) {
      event.preventDefault();
      if (!event.repeat) this.#place();
    }
  }

  #ignoreIfHasty(event) {
    if (!this.#pause && event.detail <= 1) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #setPaused(isPaused) {
    clearTimeout(this.#pause);
    this.#pause = isPaused ? setTimeout(() => this.#setPaused(false), PAUSE_MS) : null;
    for (const button of document.querySelectorAll("[data-pauses]")) button.setAttribute("aria-disabled", isPaused);
  }

  #step(coins) {
    this.#choose(this.#slider.valueAsNumber + coins);
  }

  /** Choosing an amount shows that the next bid is meant, so it ends the pause. */
  #choose(amount) {
    this.#setPaused(false);
    this.#show(amount);
  }

  #show(amount) {
    this.#slider.value = amount;
    const bid = this.#slider.valueAsNumber;
    const purse = Number(this.#slider.max);
    this.#slider.setAttribute("aria-valuetext", fill(ngettext("%(count)s coin", "%(count)s coins", bid), { count: bid }));
    this.#slider.style.setProperty("--filled", purse && bid / purse);
    const count = purse - bid;
    // Translators: "it" is the lot. About 30 characters.
    const left = ngettext("%(count)s coin left if you take it", "%(count)s coins left if you take it", count);
    setParts(this.#form, { amount: bid, left: fill(left, { count }) });
  }
}
