// How the Classic computer bids. Nothing here is given the player's bid or reads the player's purse.
//
//   share = this lot's value / the value of this lot and all later ones
//   gap   = (its total − the player's total) / (the first lot's value × the number of lots)
//   aim   = its purse × share × (1.15 − gap / 2)
//   bid   = aim + uniform(−1, +1), rounded, and held within 0 and its purse
//
// The aim is kept as a fraction of whole numbers, so that no rounding error can give a bid here
// that the server would call impossible.

export const valueFrom = (lots, lot) => lots.slice(lot).reduce((sum, value) => sum + value, 0);

/** Every step of the computer's sum. The aim is numerator / denominator. */
export function computerSum(lots, { lot, computerPurse, total, computerTotal }) {
  const valueLeft = valueFrom(lots, lot);
  const yardstick = lots[0] * lots.length;
  const lead = computerTotal - total;
  const numerator = computerPurse * lots[lot] * (23 * yardstick - 10 * lead);
  const denominator = 20 * valueLeft * yardstick;
  const gap = lead / yardstick;
  return { valueLeft, lead, share: lots[lot] / valueLeft, gap, multiplier: 1.15 - gap / 2, numerator, denominator };
}

/** The bids that it may make, lowest first, each with a whole-number weight and its chance. */
export function computerOdds(lots, position) {
  const { numerator, denominator } = computerSum(lots, position);
  const half = 2 * denominator;
  const nearest = Math.floor((2 * numerator + denominator) / half);
  const above = 2 * numerator + denominator - nearest * half;
  const odds = [];
  [half - above, half, above].forEach((weight, step) => {
    const bid = Math.max(0, Math.min(position.computerPurse, nearest - 1 + step));
    if (odds.at(-1)?.bid === bid) odds.at(-1).weight += weight;
    else if (weight > 0) odds.push({ bid, weight });
  });
  return odds.map(({ bid, weight }) => ({ bid, weight, chance: weight / (2 * half) }));
}

/** The bid for a roll from 0 up to, but not including, 1. */
export function drawBid(odds, roll) {
  let left = roll;
  return (odds.find(({ chance }) => (left -= chance) < 0) ?? odds.at(-1)).bid;
}
