// Choosing a card and confirming it are two steps, and each outlasts a reload, such as a change of
// language. A confirmed bid is kept until the table shows a card for its round.
import { fill } from "../language.js";
import { onRegion, pulseOf } from "../live/regions.js";
import { deliver, tell } from "../live/sending.js";
import { nameChosenCard } from "./chosen-card.js";

export function guideHand(table, connection) {
  const storageKey = `lantern-auction:bid:${table.dataset.url}`;
  let pending = null;

  function keep(bid) {
    pending = bid;
    store(bid);
    draw();
  }

  function store(bid) {
    try {
      if (bid) sessionStorage.setItem(storageKey, JSON.stringify(bid));
      else sessionStorage.removeItem(storageKey);
    } catch {
      // Storage is switched off, so the bid is kept until a reload only.
    }
  }

  function stored() {
    try {
      return JSON.parse(sessionStorage.getItem(storageKey));
    } catch {
      return null;
    }
  }

  async function send({ round, card }) {
    const bid = { round, card };
    keep(bid);
    settle();
    const answered = await deliver(table, connection, `${table.dataset.url}/bid`, { round, card }, {
      isWanted: () => pending === bid,
      onFailure: () => {
        bid.isLate = true;
        draw();
      },
    });
    const wasRefused = answered && !document.getElementById("refusal").hidden;
    if (pending === bid && wasRefused) keep(null);
  }

  function settle() {
    if (!pending) return;
    const pulse = pulseOf(table);
    const played = pulse.cards.split(" ")[pending.round - 1];
    if (!played && pulse.status === "playing" && "seated" in pulse) return;
    if (played && played !== pending.card) {
      const lost = fill(gettext("Your %(card)s did not arrive in time, and %(played)s was played instead."), { card: pending.card, played });
      // After the server's own refusal, if there is one.
      queueMicrotask(() => tell(lost));
    }
    keep(null);
  }

  function draw() {
    const button = table.querySelector(".hand__confirm");
    if (!button) return;
    const { form } = button;
    const isSending = pending?.round === form.round.value;
    if (isSending) form.querySelector(`[name=card][value="${pending.card}"]`).checked = true;
    const card = nameChosenCard(form);
    form.classList.toggle("hand--sending", isSending);
    form.classList.toggle("hand--late", isSending && Boolean(pending.isLate));
    // Not disabled while sending, which would drop the focus.
    button.ariaDisabled = isSending ? "true" : null;
    if (isSending) button.textContent = fill(pending.isLate ? gettext("%(card)s has not arrived. Trying again…") : gettext("Sending %(card)s…"), { card });
  }

  table.addEventListener("submit", (event) => {
    if (!event.target.matches(".hand")) return;
    event.preventDefault();
    if (!pending) send(Object.fromEntries(new FormData(event.target)));
  });
  table.addEventListener("change", ({ target: { name, value, form } }) => {
    if (name === "card" && !pending) store({ round: form.round.value, card: value, isOnlyChosen: true });
    draw();
  });
  addEventListener("pageshow", draw);
  onRegion(table, "hand", draw);
  onRegion(table, "pulse", settle);

  const before = stored();
  if (!before) return;
  if (!before.isOnlyChosen) {
    send(before);
  } else if (before.round === table.querySelector(".hand")?.round.value) {
    table.querySelector(`.hand [name=card][value="${before.card}"]`)?.click();
  }
}
