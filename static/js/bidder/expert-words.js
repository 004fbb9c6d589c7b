// What the coach says of a sale against the Expert, where good play is a mix and luck is a guess.
import { fill } from "../language.js";
import { change, commas, percent, percentage, sentences, worstBid } from "./words.js";

const HINTED_BIDS = 6;

const roughly = (chance) => (chance < 0.005 ? `<${percentage(0.01, 0)}` : percentage(chance, 0));

/** A mix, cut down to its likeliest bids if it has more than `most`. */
export function mixLine(odds, most = odds.length) {
  if (odds.length === 1) return fill(gettext("%(bid)s, every time"), odds[0]);
  const likeliest = [...odds].sort((a, b) => b.chance - a.chance).slice(0, most);
  const bids = commas(odds.filter((each) => likeliest.includes(each)).map(({ bid, chance }) => `${bid}\u00a0(${roughly(chance)})`));
  const count = odds.length - most;
  return count > 0 ? fill(ngettext("%(bids)s and %(count)s more", "%(bids)s and %(count)s more", count), { bids, count }) : bids;
}

export function hintLine({ before, advice }) {
  if (before === 0) return gettext("The Expert is sure to win now, whatever you bid.");
  const score = percent(before);
  if (advice.length === 1) return fill(gettext("Bid %(bid)s. Expected score: %(score)s."), { bid: advice[0].bid, score });
  return fill(gettext("Mix your bids: %(bids)s. Expected score: %(score)s."), { bids: mixLine(advice, HINTED_BIDS), score });
}

export function bidVerdict({ cost, before, after }, bid) {
  if (before === 0) return gettext("The sale was already lost, whatever you bid.");
  const sentence = cost
    ? gettext("Bidding %(bid)s was a mistake: it took your expected score from %(from)s to %(to)s.")
    : gettext("%(bid)s was no mistake: it kept your expected score at %(to)s.");
  return fill(sentence, { bid, ...change(before, after) });
}

export const luckLabel = (luck) => (luck > 0 ? gettext("Won guess") : gettext("Lost guess"));

function drew({ after, next }, bid) {
  const sentence = gettext("The Expert picked %(bid)s from its mix, which took you from %(from)s to %(to)s.");
  return fill(sentence, { bid, ...change(after, next) });
}

export function luckVerdict(step, computerBid) {
  if (step.luck === 0) return gettext("Luck did not matter.");
  return sentences(step.luck > 0 ? gettext("You won the guess.") : gettext("You lost the guess."), drew(step, computerBid));
}

export function verdicts({ steps, costliest, unluckiest }, { bids, computerBids }) {
  const worstGuess = fill(gettext("Your worst guess was on lot %(lot)s."), { lot: unluckiest + 1 });
  return {
    skill: costliest === null ? gettext("You made no mistake.") : sentences(worstBid(costliest), bidVerdict(steps[costliest], bids[costliest])),
    luck: unluckiest === null ? gettext("You lost no guess.") : sentences(worstGuess, drew(steps[unluckiest], computerBids[unluckiest])),
  };
}
