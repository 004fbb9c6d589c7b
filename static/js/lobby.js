// A page restored by the Back button still holds its forms' request keys, which would lead back
// to the table that they made.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("[name=request_key]")) {
    input.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

// The list of open tables is left alone while it is unchanged, and not fetched by a hidden tab.
const list = document.getElementById("open-tables");
let shown = list.innerHTML.trim();

list.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());
list.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const fetched = detail.serverResponse.trim();
  detail.shouldSwap &&= fetched !== shown;
  if (detail.shouldSwap) shown = fetched;
});
