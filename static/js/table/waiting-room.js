import { onRegion } from "../live/regions.js";

export function tendWaitingRoom(table) {
  // The name comes from a cookie that may be newer than the socket's.
  onRegion(table, "stage", (stage) => {
    stage.querySelector("#name")?.setAttribute("placeholder", table.dataset.usualName);
  });

  // Whoever scrolled down the waiting room should still see the first round whole.
  let wasWaiting = false;
  onRegion(table, "status", (status) => {
    const isWaiting = status.querySelector(".room-heading") !== null;
    if (wasWaiting && !isWaiting) scrollTo(0, 0);
    wasWaiting = isWaiting;
  });
}
