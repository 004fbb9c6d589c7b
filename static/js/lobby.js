// A page restored by the Back button still holds its forms' request keys, which would lead back
// to the table that they made.
addEventListener("pageshow", () => {
  for (const input of document.querySelectorAll("[name=request_key]")) {
    input.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});
