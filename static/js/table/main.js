import { enableCopyButtons } from "../copy.js";
import { sendFormsByHtmx } from "./actions.js";
import { announceChanges } from "./announcements.js";
import { runClock } from "./clock.js";
import { stayConnected } from "./connection.js";
import { guideHand } from "./hand.js";
import { guardRegions } from "./regions.js";
import { animateReveals } from "./reveal.js";
import { tendWaitingRoom } from "./waiting-room.js";

const table = document.getElementById("table");

guardRegions(table);
sendFormsByHtmx(table);
tendWaitingRoom(table);
guideHand(table);
announceChanges(table);
animateReveals(table);
runClock(table);
stayConnected(table);
enableCopyButtons();
