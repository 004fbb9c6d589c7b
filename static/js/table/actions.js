// The table's forms are plain forms. They are sent from the table itself, not with hx-post, because
// a push may replace a form before its answer comes, and htmx would then drop the answer.
import { csrfToken } from "../csrf.js";

const REFUSAL_SHOWN_MS = 7000;

export function sendFormsByHtmx(table) {
  table.addEventListener("submit", (event) => {
    event.preventDefault();
    const { target: form, submitter } = event;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;

    const values = Object.fromEntries(new FormData(form));
    if (submitter?.name) values[submitter.name] = submitter.value;
    values.csrfmiddlewaretoken = csrfToken();
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    htmx.ajax("POST", url, { source: table, swap: "none", values }).catch(() => {});
  });

  let hiding;
  table.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const refusal = document.getElementById("refusal");
    if (xhr.status === 204) {
      refusal.hidden = true;
    } else if (xhr.status !== 200 && xhr.status !== 409) {
      refusal.textContent =
        xhr.status === 403
          ? "This page has gone stale. Reload it; your seat is kept."
          : "That did not reach the table. Try again.";
      refusal.hidden = false;
    }
    clearTimeout(hiding);
    hiding = setTimeout(() => (refusal.hidden = true), REFUSAL_SHOWN_MS);
  });
}
