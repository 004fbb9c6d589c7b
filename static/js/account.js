// When somebody signs in or out, or starts afresh, the other tabs load again. Otherwise they would go on
// showing the last person's pages, and a table's socket would go on sending that person's bids.

const KEY = "lantern-auction:viewer";
const { user } = document.querySelector("[data-user]").dataset;

function renewIfAnothers({ key }) {
  const latest = localStorage.getItem(KEY);
  const hasStartedAfresh = key === "lantern-auction:afresh";
  // Not reload(), which would send a form again.
  if (hasStartedAfresh || (latest !== null && latest !== user)) location.replace(location.pathname + location.search);
}

try {
  localStorage.setItem(KEY, user);
  addEventListener("storage", renewIfAnothers);
  addEventListener("pageshow", renewIfAnothers);
} catch {
  // Storage is switched off. The other tabs catch up when they are next loaded.
}
