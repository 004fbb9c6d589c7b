// A list marked data-live asks for itself every few seconds. It is not fetched by a hidden tab,
// not reordered under a pointer that is about to click, and not rewritten while it is unchanged.
const list = document.querySelector("[data-live]");
let shown = list.innerHTML.trim();

list.addEventListener("htmx:beforeRequest", (event) => {
  const isAiming = matchMedia("(hover: hover)").matches && list.querySelector(":is(a, button):hover");
  if (document.hidden || isAiming) event.preventDefault();
});

list.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const fetched = detail.serverResponse.trim();
  detail.shouldSwap &&= fetched !== shown;
  if (detail.shouldSwap) shown = fetched;
});

list.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isOutOfDate = detail.xhr.status !== 200;
  list.classList.toggle("is-out-of-date", isOutOfDate);
  document.getElementById("out-of-date").hidden = !isOutOfDate;
});
