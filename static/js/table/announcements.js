// Tells those who are not looking at the table: by the tab's title, and to screen readers.
import { onRegion } from "../live/regions.js";

export function announceChanges(table) {
  let announced;
  onRegion(table, "status", (status) => {
    const { title, announcement } = status.firstElementChild.dataset;
    document.title = `${title} · ${document.querySelector(".brand").textContent}`;
    if (announcement !== announced) announce(announcement);
    announced = announcement;
  });
}

export function announce(news) {
  document.getElementById("announcer").textContent = news;
}
