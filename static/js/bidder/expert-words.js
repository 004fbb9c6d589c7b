// What the coach says of a sale against the Expert, where good play is a mix and luck is a guess.
import { percent } from "./words.js";

const HINTED_BIDS = 6;

const roughly = (chance) => (chance < 0.005 ? "<1%" : `${Math.round(chance * 100)}%`);
const listed = (odds) => odds.map(({ bid, chance }) => `${bid}\u00a0(${roughly(chance)})`).join(", ");

/** A mix, cut down to its likeliest bids if it has more than `most`. */
export function mixLine(odds, most = odds.length) {
  if (odds.length === 1) return `${odds[0].bid}, every time`;
  const likeliest = [...odds].sort((a, b) => b.chance - a.chance).slice(0, most);
  const rest = odds.length > most ? ` and ${odds.length - most} more` : "";
  return listed(odds.filter((each) => likeliest.includes(each))) + rest;
}

export function hintLine({ before, advice }) {
  if (before === 0) return "The Expert is sure to win now, whatever you bid.";
  const bids = advice.length === 1 ? `Bid ${advice[0].bid}` : `Mix your bids: ${mixLine(advice, HINTED_BIDS)}`;
  return `${bids}. Expected score: ${percent(before)}.`;
}

export function bidVerdict({ cost, before, after }, bid) {
  if (before === 0) return "The sale could no longer be saved, whatever you bid.";
  if (cost === 0) return `${bid} was no mistake: it kept your expected score at ${percent(after)}.`;
  return `Bidding ${bid} was a mistake: it took your expected score from ${percent(before)} to ${percent(after)}.`;
}

export const luckLabel = (luck) => `${luck > 0 ? "Won" : "Lost"} guess`;

function drew({ after, next }, computerBid) {
  return `Expert drew ${computerBid} from its mix, which took you from ${percent(after)} to ${percent(next)}.`;
}

export function luckVerdict(step, computerBid) {
  if (step.luck === 0) return "Nothing hung on a guess.";
  return `You ${step.luck > 0 ? "won" : "lost"} the guess: the ${drew(step, computerBid)}`;
}

export function verdicts({ steps, costliest, unluckiest }, { bids, computerBids }) {
  return {
    skill:
      costliest === null
        ? "You made no mistake."
        : `Your costliest bid was on lot ${costliest + 1}. ${bidVerdict(steps[costliest], bids[costliest])}`,
    luck:
      unluckiest === null
        ? "You lost no guess."
        : `Your worst guess was on lot ${unluckiest + 1}. The ${drew(steps[unluckiest], computerBids[unluckiest])}`,
  };
}
