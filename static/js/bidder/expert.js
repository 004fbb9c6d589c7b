// The Expert: which of the perfect mixes it plays, and what the player's bids are worth against it.
// It is given positions only, so it cannot see the bid that is about to be made.
import { valueFrom } from "./computer.js";
import { Equilibrium } from "./equilibrium.js";
import { perfectMix, resultsAgainst, sum } from "./matrix-game.js";

// Small enough that a natural price only decides between bids that punish mistakes equally.
const NATURAL_WEIGHT = 1e-4;

/** How natural each bid is: most of all the lot's share of the purse, or what is sure to take it. */
function naturalness(lots, lot, purse, otherPurse) {
  const price = Math.min(otherPurse + 1, (purse * lots[lot]) / valueFrom(lots, lot));
  const weights = Array.from({ length: purse + 1 }, (_, bid) => 1 / (1 + Math.abs(bid - price)));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

const oddsOf = (mix) => mix.map((chance, bid) => ({ bid, chance })).filter(({ chance }) => chance > 0);

/** Rounding must not turn a certainty into "more than 99.99%". */
const tidy = (score) => (Math.abs(score - Math.round(score)) < 1e-9 ? Math.round(score) : score);

/** Answers the questions that a Solver does, with the player's expected score as the chance. */
export class Expert {
  /** Scores closer than this are equal: they would read the same. */
  tolerance = 1e-4;
  #lots;
  #equilibrium;

  constructor(lots, coins) {
    this.#lots = lots;
    this.#equilibrium = new Equilibrium(lots, coins);
  }

  /** The Expert's bids, lowest first, each with its chance. */
  odds(position) {
    return oddsOf(this.#mix(...expertsSide(position)));
  }

  /** The same for a player who plays perfectly. */
  advice(position) {
    return oddsOf(this.#mix(...playersSide(position)));
  }

  chance(position) {
    return tidy(this.#equilibrium.value(...playersSide(position)));
  }

  chancesByBid(position) {
    const payoffs = this.#equilibrium.payoffs(...playersSide(position));
    return resultsAgainst(payoffs, this.#mix(...expertsSide(position))).map(tidy);
  }

  /** The perfect mix that does best against somebody who may bid anything, natural prices most often. */
  #mix(lot, purse, otherPurse, lead) {
    const payoffs = this.#equilibrium.payoffs(lot, purse, otherPurse, lead);
    const punishments = resultsAgainst(payoffs, naturalness(this.#lots, lot, otherPurse, purse));
    const natural = naturalness(this.#lots, lot, purse, otherPurse);
    return perfectMix(payoffs, punishments.map((result, bid) => 1 + result + NATURAL_WEIGHT * natural[bid]));
  }
}

const playersSide = (at) => [at.lot, at.purse, at.computerPurse, at.total - at.computerTotal];
const expertsSide = (at) => [at.lot, at.computerPurse, at.purse, at.computerTotal - at.total];
