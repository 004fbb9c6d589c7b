// A room of browsers is led to its tables, while an ordinary match goes on beside it.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { Connection } from "./connection.js";
import { agents, messageWhere, visitor } from "./players.js";

export async function nextRound(port, entrants) {
  const organiser = new Connection(port);
  const { code, token } = await organiser.json("/api/tournaments", {});
  const phones = [];
  while (phones.length < entrants) {
    const line = new Connection(port);
    const { post, Cookie } = await visitor(line);
    await post(`/t/${code}/join`, "");
    const open = (path) => new WebSocket(`ws://127.0.0.1:${port}${path}/socket`, { headers: { Cookie } });
    const socket = open(`/t/${code}`);
    await once(socket, "message");
    phones.push({ line, Cookie, open, socket });
  }
  await sleep(2000);

  let isMoving = true;
  const bystanders = slowestBid(port, () => isMoving);
  const pressed = performance.now();
  const arrivals = phones.map(async ({ line, Cookie, open, socket }) => {
    let table;
    await messageWhere(socket, (html) => (table = /data-go-to="(.+?)"/.exec(html)?.[1]));
    socket.close();
    await line.request(table, undefined, { Cookie });
    const arrived = performance.now() - pressed;
    await once(open(table), "message");
    return arrived;
  });
  await organiser.json(`/api/tournaments/${code}/next`, { round: 1 }, token);
  const last = Math.max(...(await Promise.all(arrivals)));
  isMoving = false;
  return { last_at_table_ms: last, slowest_other_bid_ms: await bystanders };
}

async function slowestBid(port, isWanted) {
  const lines = [new Connection(port), new Connection(port)];
  let slowest = 0;
  while (isWanted()) {
    const seats = await agents(lines);
    for (let round = 1; round <= 11 && isWanted(); round += 1) {
      const sent = performance.now();
      await Promise.all(seats.map((bid) => bid(round, round)));
      slowest = Math.max(slowest, performance.now() - sent);
      await sleep(50);
    }
  }
  return slowest;
}
