/** Read it each time: it changes when anyone signs in or out, or changes password, in any tab. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}
