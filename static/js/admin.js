// Django's two-box selector labels an icon that has no role, so screen readers may skip the label.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".help-tooltip[aria-label]")) icon.setAttribute("role", "img");
});
