// What the coach says of a sale against Classic, whose odds are known.
import { bestOf, percent } from "./words.js";

export function hintLine(hint) {
  if (hint.before === 0) return "No bid can win this sale now.";
  return `Best bid: ${bestOf(hint)}. Your chance: ${percent(hint.before)}.`;
}

export function bidVerdict({ cost, before, after }, bid) {
  if (before === 0) return "The sale could no longer be won, whatever you bid.";
  if (cost === 0) return `${bid} was a best bid: it kept your chance at ${percent(after)}.`;
  return `Bidding ${bid} took your chance from ${percent(before)} to ${percent(after)}.`;
}

export const luckLabel = (luck) => `${luck > 0 ? "Good" : "Bad"} luck`;

function drew({ after, next }, computerBid) {
  return `drew ${computerBid}, which took your chance from ${percent(after)} to ${percent(next)}.`;
}

export function luckVerdict(step, computerBid) {
  if (step.luck === 0) return "Luck played no part.";
  return `${luckLabel(step.luck)}: the computer ${drew(step, computerBid)}`;
}

/** The coach's two opening lines: one on the player's bids, one on luck. */
export function verdicts({ steps, costliest, unluckiest }, { bids, computerBids }) {
  const noMistake = steps[0].before === 0 ? "No play could have won this sale." : "Every bid of yours was a best bid.";
  return {
    skill:
      costliest === null
        ? noMistake
        : `Your costliest bid was on lot ${costliest + 1}. ${bidVerdict(steps[costliest], bids[costliest])}`,
    luck:
      unluckiest === null
        ? "You had no bad luck."
        : `Your worst luck was on lot ${unluckiest + 1}. The computer ${drew(steps[unluckiest], computerBids[unluckiest])}`,
  };
}
