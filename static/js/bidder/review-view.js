// The coach's panel: its verdict, a row for every lot, and one lot in detail.
import { fill } from "../language.js";
import { wordsFor } from "./coach-words.js";
import { askCoach } from "./coach.js";
import { byId, copyOf, draw, setParts, part } from "./dom.js";
import { showLotDetail } from "./lot-detail-view.js";
import { opponentOf } from "./rules.js";
import { bestOf, percent } from "./words.js";

export class ReviewView {
  #panel = byId("coach");
  #sale = null;
  #review = null;
  #lot = 0;
  #onSelect;

  constructor({ onRetry, onSelect }) {
    this.#onSelect = onSelect;
    byId("earlier-lot").addEventListener("click", () => this.select(this.#lot - 1));
    byId("later-lot").addEventListener("click", () => this.select(this.#lot + 1));
    byId("retry").addEventListener("click", () => onRetry(this.#sale, this.#lot));
  }

  hide() {
    this.#sale = null;
    this.#panel.hidden = true;
  }

  /** Opens at the given lot, or else at the costliest bid. */
  async show(sale, lot) {
    this.#sale = sale;
    const review = await askCoach("review", sale);
    if (this.#sale !== sale) return;
    this.#review = review;
    for (const piece of this.#panel.querySelectorAll("[data-against]")) piece.hidden = piece.dataset.against !== opponentOf(sale);
    setParts(this.#panel, wordsFor(sale).verdicts(review, sale));
    byId("review-rows").replaceChildren(...review.steps.map((step, at) => this.#row(step, at)));
    this.select(lot ?? review.costliest ?? review.unluckiest ?? 0);
    this.#panel.hidden = false;
  }

  #row(step, lot) {
    const { before, after, cost, luck } = step;
    const { lots, bids, computerBids } = this.#sale;
    const mistake = lot === this.#review.costliest ? gettext("Worst bid") : gettext("Mistake");
    const row = setParts(copyOf("review-row"), {
      number: lot + 1,
      // Translators: your bid against the computer's, in a narrow column.
      bids: fill(gettext("%(yours)s v %(its)s"), { yours: bids[lot], its: computerBids[lot] }),
      best: bestOf(step),
      before: percent(before),
      after: percent(after),
      mistake: cost ? mistake : "",
      luck: luck ? wordsFor(this.#sale).luckLabel(luck) : "",
    });
    draw(part(row, "ware"), lots[lot]);
    row.addEventListener("click", () => {
      this.select(lot);
      byId("lot-detail").scrollIntoView({ block: "nearest" });
    });
    return row;
  }

  select(lot) {
    const steps = this.#review?.steps;
    if (!steps?.[lot]) return;
    this.#lot = lot;
    this.#panel.querySelectorAll("tbody button").forEach((button, at) => button.setAttribute("aria-pressed", at === lot));
    byId("earlier-lot").setAttribute("aria-disabled", lot === 0);
    byId("later-lot").setAttribute("aria-disabled", lot === steps.length - 1);
    showLotDetail(this.#sale, lot, steps[lot]);
    this.#onSelect?.(lot);
  }
}
