// The peer, on its file store. node-persist stays at 3.1: version 4's write queue slows it badly.
import { FlatFile, Origins, Server } from "boardgame.io/dist/cjs/server.js";
import { game } from "./game.js";

const db = new FlatFile({ dir: process.env.DATA_DIR });
const port = { port: Number(process.env.PORT), host: "127.0.0.1" };
Server({ games: [game], db, origins: [Origins.LOCALHOST] }).run({ port });
