// Times the coach on Large sales: node benchmarks/bidder_solve.js [SALES]
// Each time is one whole review with a fresh solver. The first also pays for compiling the code.
import { review } from "../static/js/bidder/review.js";
import { playOut, seeded } from "../tests/bidder/js/support.js";

const count = Number(process.argv[2] ?? 200);
if (!Number.isInteger(count) || count < 1) {
  console.error("SALES must be a whole number above 0.");
  process.exit(2);
}

const random = seeded(1);
const times = Array.from({ length: count }, () => {
  const sale = playOut("large", random);
  const start = performance.now();
  review(sale);
  return performance.now() - start;
});

const sorted = times.toSorted((a, b) => a - b);
const [first, median, slowest] = [times[0], sorted[count >> 1], sorted.at(-1)].map((ms) => ms.toFixed(1));
console.log(`${count} Large sales: first ${first} ms, median ${median} ms, slowest ${slowest} ms`);
