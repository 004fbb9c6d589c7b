import { fill } from "../language.js";

/** The hand's button says which card it will bid, and waits for there to be one. */
export function nameChosenCard(form) {
  const card = form.querySelector("[name=card]:checked")?.value;
  const button = form.querySelector(".hand__confirm");
  button.disabled = !card;
  button.textContent = card ? fill(pgettext("a button", "Bid %(card)s"), { card }) : gettext("Choose a card");
  return card;
}
