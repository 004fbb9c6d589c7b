// What the coach says of a sale against Classic, whose odds are known.
import { fill } from "../language.js";
import { bestOf, change, percent, sentences, worstBid } from "./words.js";

export function hintLine(hint) {
  if (hint.before === 0) return gettext("No bid can win this sale now.");
  return fill(gettext("Best bid: %(bids)s. Your chance: %(chance)s."), { bids: bestOf(hint), chance: percent(hint.before) });
}

export function bidVerdict({ cost, before, after }, bid) {
  if (before === 0) return gettext("The sale could no longer be won, whatever you bid.");
  const sentence = cost
    ? gettext("Bidding %(bid)s took your chance from %(from)s to %(to)s.")
    : gettext("%(bid)s was a best bid: it kept your chance at %(to)s.");
  return fill(sentence, { bid, ...change(before, after) });
}

export const luckLabel = (luck) => (luck > 0 ? pgettext("what a bid met with, not a wish", "Good luck") : gettext("Bad luck"));

function drew({ after, next }, bid) {
  return fill(gettext("The computer bid %(bid)s, which took your chance from %(from)s to %(to)s."), { bid, ...change(after, next) });
}

export function luckVerdict(step, computerBid) {
  if (step.luck === 0) return gettext("Luck did not matter.");
  return sentences(step.luck > 0 ? gettext("You were lucky.") : gettext("You were unlucky."), drew(step, computerBid));
}

/** The coach's two opening lines: one on the player's bids, one on luck. */
export function verdicts({ steps, costliest, unluckiest }, { bids, computerBids }) {
  const noMistake = steps[0].before === 0 ? gettext("No play could have won this sale.") : gettext("You made no mistake.");
  const worstLuck = fill(gettext("Your worst luck was on lot %(lot)s."), { lot: unluckiest + 1 });
  return {
    skill: costliest === null ? noMistake : sentences(worstBid(costliest), bidVerdict(steps[costliest], bids[costliest])),
    luck: unluckiest === null ? gettext("You had no bad luck.") : sentences(worstLuck, drew(steps[unluckiest], computerBids[unluckiest])),
  };
}
