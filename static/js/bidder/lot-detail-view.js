// One lot of a review: what each bid would have been worth, and how the computer chose its own.
import { fill } from "../language.js";
import { wordsFor } from "./coach-words.js";
import { computerOdds, computerSum } from "./computer.js";
import { byId, copyOf, setParts } from "./dom.js";
import { mixLine } from "./expert-words.js";
import { positionsOf } from "./rules.js";
import { bestOf, commas, decimal, holdings, lotResult, lotTitle, percent, sentences } from "./words.js";

const LABEL_EVERY = 5;

function bar({ chances, bestBids, before }, bid, placed) {
  const sentence = bid === placed ? gettext("Your bid, %(bid)s: %(chance)s") : gettext("Bid %(bid)s: %(chance)s");
  const spoken = fill(sentence, { bid, chance: percent(chances[bid]) });
  const label = bid % LABEL_EVERY === 0 ? bid : "";
  const item = setParts(copyOf("chance-bar"), { spoken, label });
  item.title = spoken;
  item.style.setProperty("--chance", chances[bid]);
  item.classList.toggle("is-best", before > 0 && bestBids.includes(bid));
  item.classList.toggle("is-placed", bid === placed);
  return item;
}

function sumSteps(lots, position) {
  const { valueLeft, share, gap, multiplier, numerator, denominator } = computerSum(lots, position);
  const { lot, computerPurse, total, computerTotal } = position;
  const signed = (number) => (number < 0 ? `(${decimal(number)})` : decimal(number));
  return {
    share: `${lots[lot]} ÷ ${valueLeft} = ${decimal(share)}`,
    gap: `(${computerTotal} − ${total}) ÷ (${lots[0]} × ${lots.length}) = ${decimal(gap)}`,
    multiplier: `${decimal(1.15)} − ${signed(gap)} ÷ 2 = ${decimal(multiplier)}`,
    aim: `${computerPurse} × ${decimal(share)} × ${signed(multiplier)} = ${decimal(numerator / denominator, 2)}`,
    odds: commas(computerOdds(lots, position).map(({ bid, chance }) => `${bid} (${percent(chance)})`)),
  };
}

export function showLotDetail(sale, lot, step) {
  const position = positionsOf(sale)[lot];
  const { bidVerdict, luckVerdict } = wordsFor(sale);
  const drawn = sale.computerBids[lot];
  const working = step.advice
    ? { advice: mixLine(step.advice), "experts-mix": mixLine(step.odds), "expert-drew": drawn }
    : { ...sumSteps(sale.lots, position), drawn };
  setParts(byId("lot-detail"), {
    heading: lotTitle(sale, lot),
    position: sentences(holdings(position), lotResult(sale, lot)),
    best: step.before > 0 ? fill(gettext("Best bid: %(bids)s."), { bids: bestOf(step) }) : "",
    "bid-verdict": bidVerdict(step, sale.bids[lot]),
    "luck-verdict": luckVerdict(step, drawn),
    ...working,
  });
  byId("chance-bars").replaceChildren(...step.chances.map((_, bid) => bar(step, bid, sale.bids[lot])));
}
