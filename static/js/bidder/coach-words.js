import * as classic from "./classic-words.js";
import * as expert from "./expert-words.js";
import { opponentOf } from "./rules.js";

/** The coach's words for this sale's opponent. */
export const wordsFor = (sale) => ({ classic, expert })[opponentOf(sale)];
