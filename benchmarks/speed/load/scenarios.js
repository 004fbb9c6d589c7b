// What the load does. Each scenario returns its figures; `probe` reads the server's from /proc.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { Connection } from "./connection.js";
import { messageWhere } from "./players.js";
import { nextRound } from "./tournament.js";
import { playPair } from "./turns.js";

const MATCHES = 50;
const ROUNDS = 11;
const WARM_UP_MS = 2000;
const FLAT_OUT_MS = 5000;
const LONGEST_PAUSE_MS = 2000;
const IDLE_MS = 10000;
const POLLS = 1000;
const SOCKETS = 5000;
const SOCKETS_A_TABLE = 10;

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

/** Making and joining tables is inside the time. */
export async function flatOut({ port, probe, players }) {
  await playFor(WARM_UP_MS, port, players);
  const [cpuBefore, start] = [probe().cpuMs, performance.now()];
  const moves = await playFor(FLAT_OUT_MS, port, players);
  return {
    moves_a_second: (1000 * moves) / (performance.now() - start),
    cpu_ms_a_move: (probe().cpuMs - cpuBefore) / moves,
  };
}

/** The same 50 rated matches at once, shared between however many agents there are. */
export async function onlineAgents({ port, probe, agents }) {
  const pairs = agents.length / 2;
  const run = (ms) => {
    const end = performance.now() + ms;
    return times(pairs, (pair) => playPair(port, agents.slice(2 * pair, 2 * pair + 2), MATCHES / pairs, end));
  };
  await run(WARM_UP_MS);
  const [cpuBefore, start] = [probe().cpuMs, performance.now()];
  const moves = (await run(FLAT_OUT_MS)).reduce((sum, each) => sum + each);
  return {
    moves_a_second: (1000 * moves) / (performance.now() - start),
    cpu_ms_a_move: (probe().cpuMs - cpuBefore) / moves,
  };
}

export async function idleAgents({ port, probe, agents }) {
  const calls = [];
  for (const { key } of agents) {
    const line = new Connection(port);
    await line.json("/api/turns", { accept: 1 }, key);
    calls.push(line.json("/api/turns?wait=60", { accept: 1 }, key));
  }
  const cpuBefore = probe().cpuMs;
  if (await Promise.race([...calls, sleep(IDLE_MS)])) throw new Error("A call did not stay parked.");
  const { threads, megabytes, cpuMs } = probe();
  return { threads, megabytes, percent_of_a_core: (100 * (cpuMs - cpuBefore)) / IDLE_MS };
}

export const smallTournament = ({ port }) => nextRound(port, 20);
export const largeTournament = ({ port }) => nextRound(port, 200);

export async function withPauses({ port, players }) {
  await playFor(0, port, players);
  const lines = await times(MATCHES, () => [new Connection(port), new Connection(port)]);
  const tables = await Promise.all(lines.map((pair) => players(pair, port)));
  const pause = () => sleep(Math.random() * LONGEST_PAUSE_MS);
  return percentiles((await Promise.all(tables.map((seats) => play(seats, pause)))).flat());
}

export async function parkedPolls({ port, probe }) {
  const setup = new Connection(port);
  const polls = [];
  while (polls.length < POLLS) {
    const { code, state } = await setup.json("/api/matches", {});
    const path = `/api/matches/${code}/state?since=${state.version}&wait=60`;
    polls.push(new Connection(port).request(path));
  }
  const answeredEarly = await Promise.race([...polls, sleep(3000)]);
  if (answeredEarly) throw new Error("A poll did not stay parked.");
  const { threads, megabytes } = probe();
  return { threads, megabytes };
}

/** Spectators at many tables. A push is timed from a bid's sending to each of its spectators. */
export async function openSockets({ port, probe }) {
  const line = new Connection(port);
  const tables = [];
  while (tables.length < SOCKETS / SOCKETS_A_TABLE) {
    const { code, token } = await line.json("/api/matches", { turn_ms: 600000 });
    await line.json(`/api/matches/${code}/join`, {});
    const sockets = await times(SOCKETS_A_TABLE, async () => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/m/${code}/socket`);
      await once(socket, "message");
      return socket;
    });
    tables.push({ code, token, sockets });
  }
  await sleep(2000);

  const delays = [];
  for (const { code, token, sockets } of tables) {
    const sent = performance.now();
    const pushes = sockets.map(async (socket) => {
      await messageWhere(socket, (html) => html.includes("Has bid"));
      delays.push(performance.now() - sent);
    });
    await line.json(`/api/matches/${code}/move`, { round: 1, card: 1 }, token);
    await Promise.all([...pushes, sleep(20)]);
  }
  return { ...percentiles(delays), megabytes: probe().megabytes };
}

async function playFor(ms, port, players) {
  const end = performance.now() + ms;
  let moves = 0;
  await times(MATCHES, async () => {
    const pair = [new Connection(port), new Connection(port)];
    do {
      await play(await players(pair, port), () => {});
      moves += 2 * ROUNDS;
    } while (performance.now() < end);
    pair.forEach((connection) => connection.close());
  });
  return moves;
}

/** Plays a match, and gives each round's delay from its last bid to the other seat seeing it. */
async function play(seats, pause) {
  const sentAt = [[], []];
  const delays = [];
  await times(2, async (seat) => {
    const hand = Array.from({ length: ROUNDS }, (_, index) => index + 1);
    for (let round = 1; round <= ROUNDS; round += 1) {
      await pause();
      const [card] = hand.splice(Math.floor(Math.random() * hand.length), 1);
      sentAt[seat][round] = performance.now();
      await seats[seat](round, card);
      const theirs = sentAt[1 - seat][round];
      if (theirs > sentAt[seat][round]) delays.push(performance.now() - theirs);
    }
  });
  return delays;
}

function percentiles(delays) {
  const at = (share) => delays.toSorted((a, b) => a - b)[Math.floor(delays.length * share)];
  return { p50_ms: at(0.5), p99_ms: at(0.99) };
}
