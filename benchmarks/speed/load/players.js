// Three kinds of player. Each function seats two of them, and gives for each seat a function that
// bids a card and returns once that seat has seen the round resolved.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

/** Agents on the JSON API, one request a move. */
export async function agents([first, second]) {
  const host = await first.json("/api/matches", { seats: 2 });
  const path = `/api/matches/${host.code}`;
  const guest = await second.json(`${path}/join`, {});
  const bidder = (connection, token) => async (round, card) => {
    const state = await connection.json(`${path}/move?wait=30`, { round, card }, token);
    if (state.rounds.length < round) throw new Error("A round was not resolved within the wait.");
  };
  return [bidder(first, host.token), bidder(second, guest.token)];
}

/** What a browser sends: forms by htmx, with the table coming back as HTML on a socket. */
export async function browsers(connections, port) {
  const [host, guest] = await Promise.all(connections.map(visitor));
  const { head } = await host.post("/tables/new/", "seats=2&turn_ms=45000");
  const table = /location: (\S+)/i.exec(head)[1];
  await guest.post(`${table}/join`, "");
  await host.post(`${table}/start`, "");

  return Promise.all(
    [host, guest].map(async ({ post, Cookie }) => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}${table}/socket`, { headers: { Cookie } });
      await once(socket, "message");
      let answered;
      return async (round, card) => {
        await answered;
        const sign = round < 11 ? `Round ${round + 1} ` : 'class="result';
        const seen = messageWhere(socket, (html) => html.includes(sign));
        answered = post(`${table}/bid`, `round=${round}&card=${card}&has_socket=`);
        await seen;
        if (round === 11) await answered.then(() => socket.close());
      };
    }),
  );
}

export async function visitor(connection) {
  const { head } = await connection.request("/healthz");
  const guest = /set-cookie: (guest[^;]+)/i.exec(head)[1];
  const csrf = randomUUID().replaceAll("-", "");
  const Cookie = `${guest}; csrftoken=${csrf}`;
  const form = { "Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true" };
  const headers = { Cookie, "X-CSRFToken": csrf, ...form };
  return { Cookie, post: (path, body) => connection.request(path, body, headers) };
}

/** boardgame.io's clients: its lobby API, then socket.io frames written out by hand. */
export async function peers(connections, port) {
  const { matchID } = await connections[0].json("/games/lantern/create", { numPlayers: 2 });
  const bidders = [];
  for (const [seat, connection] of connections.entries()) {
    const playerID = String(seat);
    const joining = { playerID, playerName: playerID };
    const joined = await connection.json(`/games/lantern/${matchID}/join`, joining);
    bidders.push(peerSeat(port, matchID, playerID, joined.playerCredentials));
  }
  return Promise.all(bidders);
}

async function peerSeat(port, matchID, playerID, credentials) {
  const url = `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`;
  const socket = new WebSocket(url, { perMessageDeflate: false });
  const emit = (...event) => socket.send(`42/lantern,${JSON.stringify(event)}`);
  let state;
  socket.on("message", (data) => {
    const frame = String(data);
    if (frame === "2") socket.send("3");
    else if (frame.startsWith("0")) socket.send("40/lantern,");
    else if (frame.startsWith("40")) emit("sync", matchID, playerID, credentials, 2);
    else if (frame.startsWith("42")) {
      const [name, , payload] = JSON.parse(frame.slice("42/lantern,".length));
      if (name === "sync") state = payload.state;
      if (name === "update") state = payload;
    }
  });
  await messageWhere(socket, () => state);

  return async (round, card) => {
    const payload = { type: "bid", args: [card], playerID, credentials };
    emit("update", { type: "MAKE_MOVE", payload }, state._stateID, matchID, playerID);
    await messageWhere(socket, () => state.G.round >= round);
    if (round === 11) socket.close();
  };
}

export function messageWhere(socket, isAwaited) {
  return new Promise((resolve) => {
    socket.on("message", function check(data) {
      if (!isAwaited(data)) return;
      socket.off("message", check);
      resolve();
    });
  });
}
