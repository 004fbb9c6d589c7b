// The workshop: the editor, its buttons, and what comes back from them.
import { csrfToken } from "../csrf.js";
import { fill, numeral } from "../language.js";
import { markLine, openEditor } from "./editor.js";
import { keepSaved } from "./saving.js";

const byId = (id) => document.getElementById(id);
const form = byId("workshop");
const outcome = byId("outcome");
const saving = keepSaved(form, byId("saved"));

const fromServer = form.elements.source.value;
const leftOver = saving.leftOver();
form.elements.source.value = leftOver.at(-1)?.source ?? fromServer;
const editor = openEditor(form.elements.source);
editor.session.on("change", () => {
  saving.changed();
  outcome.classList.add("is-stale");
});
editor.commands.addCommand({ name: "test", bindKey: { win: "Ctrl-Enter", mac: "Command-Enter|Ctrl-Enter" }, exec: () => byId("test").click() });
for (const id of ["undo", "download", "keys", "starters", "versions"]) byId(id).hidden = false;

async function sendLeftOver() {
  for (const draft of leftOver) {
    const isShown = () => draft === leftOver.at(-1) && editor.getValue() === draft.source;
    const answer = saving.isTooLong(draft.source) ? null : await saving.send(draft).catch(() => null);
    if (answer) {
      // The server had it after all, and has newer work from somewhere else.
      if (!answer.isLatest && isShown()) editor.setValue(fromServer, -1);
    } else if (draft === leftOver.at(-1)) {
      // It is this tab's now, so that no later visit shows it in place of newer work.
      saving.changed();
      if (isShown() || saving.isTooLong(draft.source)) saving.forget(draft);
    } else if (saving.isTooLong(draft.source)) {
      saving.forget(draft);
    }
  }
}

/** The Agents tab links to one agent's code. Only once, so that a reload keeps what was typed since. */
function openLinkedAgent() {
  const button = form.querySelector(`[data-agent="${location.hash.match(/^#agent-(\d+)$/)?.[1]}"]`);
  if (!button) return;
  history.replaceState(null, "", location.pathname);
  button.click();
}
sendLeftOver().then(openLinkedAgent);

let unmark = () => {};
function markMistake() {
  unmark();
  const mistake = outcome.querySelector("[data-line]");
  if (mistake) unmark = markLine(editor, Number(mistake.dataset.line), mistake.querySelector(".mistake__advice").textContent);
}
if (form.elements.source.value === fromServer) markMistake();

function say(problem) {
  const notice = Object.assign(document.createElement("p"), { className: "notice notice--error", textContent: problem });
  outcome.replaceChildren(notice);
  outcome.classList.remove("is-stale");
  outcome.scrollIntoView({ block: "nearest" });
}

async function replaceSource(source) {
  if (!(saving.isTooLong() || (await saving.save()))) return say(gettext("What you have now is not saved yet, so it has not been replaced."));
  editor.setValue(source, -1);
  byId("versions").open = false;
  form.scrollIntoView();
  return editor.renderer.scroller.focus({ preventScroll: true });
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.getValue()], { type: "text/x-python" }));
  Object.assign(document.createElement("a"), { href, download: "bot.py" }).click();
}

form.addEventListener("click", ({ target }) => {
  const { id, dataset } = target.closest("button") ?? { dataset: {} };
  if (id === "download") download();
  else if (id === "undo") editor.undo();
  else if (dataset.source !== undefined) replaceSource(dataset.source);
  else if (dataset.key) editor.execCommand("insertstring", dataset.key);
  else if (dataset.command) editor.execCommand(dataset.command);
  else if (dataset.choose) {
    form.querySelector(`[name=against][value="${dataset.choose}"]`).click();
    byId("test").click();
  }
});
// So that the tablet's keyboard stays up.
byId("keys").addEventListener("mousedown", (event) => event.preventDefault());

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.submits) return;
  event.preventDefault();
  byId(event.target.dataset.submits).click();
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "against") byId("hint").textContent = target.dataset.hint;
  if (target.name !== "lost-round") return;
  for (const round of form.querySelectorAll(".lost-game__round")) round.hidden = round.dataset.round !== target.value;
});

// Whatever is folded away is fetched when it is opened.
form.addEventListener(
  "toggle",
  async ({ target }) => {
    if (!target.open || !target.hasAttribute("hx-get")) return;
    await saving.save();
    htmx.trigger(target, "refresh");
  },
  true,
);

let editSent;
form.addEventListener("htmx:configRequest", (event) => {
  if (event.detail.verb !== "post") return;
  event.detail.parameters.csrfmiddlewaretoken = csrfToken();
  if (!saving.isTooLong()) return;
  event.preventDefault();
  const most = Number(form.dataset.longest);
  const problem = ngettext("A bot has at most %(most)s character. Shorten it to save and test it.", "A bot has at most %(most)s characters. Shorten it to save and test it.", most);
  say(fill(problem, { most: numeral(most) }));
});
form.addEventListener("htmx:beforeSend", ({ detail: { elt: button, xhr } }) => {
  if (!button.dataset.waiting) return;
  const label = (button.dataset.label ??= button.textContent);
  editSent = form.elements.edit.value;
  button.textContent = byId("waiting").textContent = button.dataset.waiting;
  outcome.classList.add("is-stale");
  xhr.addEventListener("loadend", () => ([button.textContent, byId("waiting").textContent] = [label, ""]));
});
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== outcome) return;
  // Its line numbers are those of the text that was sent.
  const isCurrent = editSent === form.elements.edit.value;
  outcome.classList.toggle("is-stale", !isCurrent);
  if (isCurrent) markMistake();
  outcome.firstElementChild?.scrollIntoView({ block: "nearest" });
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  form.addEventListener(failure, ({ detail: { elt, xhr } }) => {
    if (xhr.status === 409 || xhr.status === 422) return;
    if (elt.matches("details")) elt.querySelector("div").textContent = gettext("It did not arrive. Close this and open it again.");
    else say(gettext("The server did not answer. Your code is still here, so try again."));
  });
}
