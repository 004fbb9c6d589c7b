import { followEvent } from "../live/event.js";

const event = document.getElementById("event");
if (event) followEvent(event);
