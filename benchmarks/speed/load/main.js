// node main.js SCENARIO PLAYERS PORT SERVER_PID < AGENTS: loads a server on this machine.
import { readFileSync } from "node:fs";
import * as kinds from "./players.js";
import * as scenarios from "./scenarios.js";

const LONGEST_RUN_MS = 120000;
const MS_A_TICK = 10;

const [scenario, players, port, pid] = process.argv.slice(2);

function probe() {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]);
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return {
    cpuMs: (Number(stat[11]) + Number(stat[12])) * MS_A_TICK,
    threads: field("Threads"),
    megabytes: field("VmHWM") / 1024,
  };
}

setTimeout(() => {
  throw new Error("The run has stalled.");
}, LONGEST_RUN_MS);

const agents = JSON.parse(readFileSync(0, "utf8"));
const figures = await scenarios[scenario]({ port: Number(port), probe, agents, players: kinds[players] });
console.log(JSON.stringify(figures));
process.exit(0);
