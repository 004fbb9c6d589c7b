// A table that is a plain page: the tutorial, the guide, a puzzle, or a match tried again.
import { nameChosenCard } from "../table/chosen-card.js";
import { stageReveals } from "../table/reveal.js";

const table = document.querySelector(".table");
const hand = table.querySelector(".hand__confirm")?.form;

const skip = stageReveals(table);
// After a reload or Back, it has been seen.
if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") skip();

if (hand) {
  nameChosenCard(hand);
  hand.addEventListener("change", () => nameChosenCard(hand));
  addEventListener("pageshow", () => nameChosenCard(hand));
}
