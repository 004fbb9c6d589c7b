// The Expert's results: node benchmarks/bidder_expert.js [SALES]
// Each sale's chances are exact, summed over every pair of bids. Only the lots are sampled.
import { computerOdds } from "../static/js/bidder/computer.js";
import { Expert } from "../static/js/bidder/expert.js";
import { sum } from "../static/js/bidder/matrix-game.js";
import { SIZES, deal, positionOf, settle } from "../static/js/bidder/rules.js";
import { seeded } from "../tests/bidder/js/support.js";

const count = Number(process.argv[2] ?? 30);
if (!Number.isInteger(count) || count < 1) {
  console.error("SALES must be a whole number above 0.");
  process.exit(2);
}

const swapped = (at) => ({ lot: at.lot, purse: at.computerPurse, computerPurse: at.purse, total: at.computerTotal, computerTotal: at.total });
const blend = (parts) => [0, 1, 2].map((kind) => sum(parts.map(([chance, results]) => chance * results[kind])));
const scoreOf = ([won, drawn]) => won + drawn / 2;

// Each gives the Expert's results at a position, from its results after each bid of the player's.
const PLAYERS = {
  "the formula": (lots, at, after) => blend(computerOdds(lots, swapped(at)).map(({ bid, chance }) => [chance, after(bid)])),
  "best reply": (_, at, after) =>
    Array.from({ length: at.purse + 1 }, (_, bid) => after(bid)).reduce((best, one) => (scoreOf(one) < scoreOf(best) ? one : best)),
};

/** The Expert's chances of winning, drawing and losing. */
function resultsOf(sale, expert, player) {
  const { lots } = sale;
  const known = new Map();
  function from(at) {
    const lead = at.computerTotal - at.total;
    if (at.lot === lots.length || Math.abs(lead) > sum(lots.slice(at.lot))) return [lead > 0, lead === 0, lead < 0].map(Number);
    const key = [at.lot, at.purse, at.computerPurse, lead].join();
    if (!known.has(key)) {
      const odds = expert.odds(at);
      const after = (mine) => blend(odds.map(({ bid, chance }) => [chance, from(settle(at, lots[at.lot], mine, bid))]));
      known.set(key, player(lots, at, after));
    }
    return known.get(key);
  }
  return from(positionOf(sale));
}

const percent = (share, places) => `${(share * 100).toFixed(places)}%`;
const random = seeded(1);
for (const [size, { name, coins }] of Object.entries(SIZES)) {
  const found = Object.fromEntries(Object.keys(PLAYERS).map((player) => [player, []]));
  for (let played = 0; played < count; played++) {
    const sale = deal(size, random);
    const expert = new Expert(sale.lots, coins);
    for (const [player, choose] of Object.entries(PLAYERS)) found[player].push(resultsOf(sale, expert, choose));
  }
  for (const [player, results] of Object.entries(found)) {
    const [won, drawn, lost] = blend(results.map((each) => [1 / count, each])).map((share) => percent(share, 1));
    const worst = percent(Math.min(...results.map(scoreOf)), 4);
    console.log(`${name}, against ${player}: won ${won}, drawn ${drawn}, lost ${lost}; score in its worst sale ${worst}`);
  }
}
