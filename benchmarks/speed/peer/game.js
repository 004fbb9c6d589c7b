// Two-seat Lantern Auction for boardgame.io, with a secret deck and sealed bids.
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";

const PRIZES = [-3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8];
const fullHand = () => PRIZES.map((_, index) => index + 1);

function bid({ G, playerID }, card) {
  if (!G.hands[playerID].includes(card) || G.secret.bids[playerID]) return INVALID_MOVE;
  G.secret.bids[playerID] = card;
  G.moved[playerID] = true;
  const [first, second] = G.secret.bids;
  if (first && second) resolve(G, first, second);
}

function resolve(G, first, second) {
  G.pot += G.prize;
  let taker = null;
  if (first !== second) {
    taker = G.pot >= 0 === first > second ? 0 : 1;
    G.scores[taker] += G.pot;
    G.pot = 0;
  }
  G.hands = G.hands.map((hand, seat) => hand.filter((card) => card !== G.secret.bids[seat]));
  G.last = { prize: G.prize, bids: [first, second], taker };
  G.secret.bids = [0, 0];
  G.moved = [false, false];
  G.round += 1;
  G.prize = G.secret.deck[G.round] ?? null;
}

export const game = {
  name: "lantern",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup({ random }) {
    const deck = random.Shuffle(PRIZES);
    return {
      round: 0,
      prize: deck[0],
      pot: 0,
      scores: [0, 0],
      hands: [fullHand(), fullHand()],
      moved: [false, false],
      last: null,
      secret: { deck, bids: [0, 0] },
    };
  },
  playerView: ({ G: { secret, ...open }, playerID }) => ({ ...open, bid: secret.bids[playerID] }),
  turn: {
    activePlayers: { all: "bidding" },
    // Without ignoreStaleStateID it drops the second of two simultaneous bids.
    stages: {
      bidding: { moves: { bid: { move: bid, client: false, redact: true, ignoreStaleStateID: true } } },
    },
  },
  endIf: ({ G }) => (G.round === PRIZES.length ? { scores: G.scores } : undefined),
};
