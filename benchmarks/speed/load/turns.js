// Registered agents that stay online, and play all their matches through POST /api/turns.
import { Connection } from "./connection.js";

const pick = (cards) => cards[Math.floor(Math.random() * cards.length)];

/** The two keep `tables` matches going until `end`. Resolves to the number of moves made. */
export async function playPair(port, [host, guest], tables, end) {
  const lines = [new Connection(port), new Connection(port)];
  const lobbies = Array.from({ length: tables }, () => new Connection(port));
  await lines[1].json("/api/turns", { accept: 100 }, guest.key);
  let moves = 0;
  let isDone = false;

  async function play(line, key, whenPlaying) {
    let bids = [];
    while (!isDone) {
      const answer = await line.json("/api/turns?wait=0.2", { moves: bids, accept: 100 }, key);
      if (answer.refused.length) throw new Error(JSON.stringify(answer.refused));
      moves += bids.length;
      bids = answer.turns.map(({ code, round, you }) => ({ code, round, card: pick(you.hand) }));
      await whenPlaying?.(answer.playing.length);
    }
  }

  async function topUp(playing) {
    isDone = performance.now() > end && !playing;
    const free = performance.now() < end ? lobbies.slice(playing) : [];
    await Promise.all(free.map((line) => line.json("/api/matches", { agents: [guest.name] }, host.key)));
  }

  await Promise.all([play(lines[0], host.key, topUp), play(lines[1], guest.key)]);
  return moves;
}
