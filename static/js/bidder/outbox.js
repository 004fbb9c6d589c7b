// Sends finished sales to the profile, one at a time. One leaves the outbox only on the server's
// word, and its key lets the server ignore a repeat.
import { csrfToken } from "../csrf.js";
import { timeoutSignal } from "../timeout.js";
import { withRefused, withSaved } from "./progress.js";
import { opponentOf } from "./rules.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 60_000;
const SIGNED_OUT = 403;
const IMPOSSIBLE = 422;
const NO_ANSWER = gettext("The server has not confirmed the sale. It will be sent again.");

export class Outbox {
  #options;
  #refusal = "";
  #delay = null;
  #isSending = false;
  #retry;

  constructor(options) {
    this.#options = options;
    addEventListener("online", () => this.send());
  }

  /** Why a sale was not saved, in words for the player. Another tab may have sent it since. */
  get trouble() {
    return this.#isDelayed ? this.#delay.reason : this.#refusal;
  }

  get needsSignIn() {
    return this.#isDelayed && this.#delay.status === SIGNED_OUT;
  }

  get #isDelayed() {
    return this.#options.player.outbox.some(({ key }) => key === this.#delay?.key);
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#refusal = "";
    this.#delay = null;
    clearTimeout(this.#retry);
    try {
      for (let letter = this.#next(); letter; letter = this.#next()) {
        if (await this.#deliver(letter)) continue;
        this.#retry = setTimeout(() => this.send(), RETRY_MS);
        break;
      }
    } finally {
      this.#isSending = false;
      this.#options.onChange();
    }
  }

  #next() {
    const { saving, outbox } = this.#options.player;
    return saving && navigator.onLine ? outbox[0] : undefined;
  }

  /** Says whether the sale has left the outbox. */
  async #deliver(letter) {
    const store = this.#options.player.storeOf(letter.sale);
    const { status, records, error } = await this.#post(letter);
    if (records) {
      store.update((progress) => withSaved(progress, letter.key, records));
    } else if (status === IMPOSSIBLE) {
      this.#refusal = gettext("A sale could not be saved, and counts on this device only.");
      store.update((progress) => withRefused(progress, letter.key));
    } else {
      this.#delay = { key: letter.key, status, reason: error ?? NO_ANSWER };
      return false;
    }
    return true;
  }

  async #post({ key, finishedAt, sale }) {
    const { url, accountKey } = this.#options;
    const body = new URLSearchParams({
      account: accountKey,
      key,
      finished_at: finishedAt,
      size: sale.size,
      opponent: opponentOf(sale),
      lots: sale.lots.join(" "),
      bids: sale.bids.join(" "),
      computer_bids: sale.computerBids.join(" "),
    });
    const headers = { "X-CSRFToken": csrfToken() };
    try {
      const response = await fetch(url, { method: "POST", body, headers, signal: timeoutSignal(TIMEOUT_MS) });
      return { ...(await response.json()), status: response.status };
    } catch {
      return {};
    }
  }
}
