// Choosing a card and confirming it are two steps; the button says which one is next.
import { onRegion } from "./regions.js";

export function guideHand(table) {
  onRegion(table, "hand", labelButton);
  table.addEventListener("change", labelButton);
}

function labelButton() {
  const button = document.querySelector(".hand__confirm");
  if (!button) return;
  const card = button.form.querySelector("[name=card]:checked")?.value;
  button.textContent = card ? `Bid ${card}` : "Choose a card";
  button.disabled = !card;
}
