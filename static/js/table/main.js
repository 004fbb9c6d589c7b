import { enableCopyButtons } from "../copy.js";
import { stayConnected } from "../live/connection.js";
import { guardRegions } from "../live/regions.js";
import { sendForms } from "../live/sending.js";
import { alertPlayer } from "./alerts.js";
import { announceChanges } from "./announcements.js";
import { runClock } from "./clock.js";
import { guideHand } from "./hand.js";
import { explainLostSeat } from "./lost-seat.js";
import { stageReveals } from "./reveal.js";
import { tendWaitingRoom } from "./waiting-room.js";

const table = document.getElementById("table");

guardRegions(table);
const connection = stayConnected(table);
// The hand first, since it takes its own form and leaves the others.
guideHand(table, connection);
sendForms(table, connection);
tendWaitingRoom(table);
announceChanges(table);
explainLostSeat(table);
stageReveals(table);
runClock(table, connection);
alertPlayer(table);
enableCopyButtons();
