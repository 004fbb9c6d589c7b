// The lists are not fetched by a hidden tab, nor reordered under a pointer that is about to click.
const listings = document.getElementById("listings");

listings.addEventListener("htmx:beforeRequest", (event) => {
  const isAiming = matchMedia("(hover: hover)").matches && listings.querySelector("a:hover");
  if (document.hidden || isAiming) event.preventDefault();
});
