// Ace, in place of the plain text area, which goes on holding the text for the form.

import { fill } from "../language.js";

const TAB_SIZE = 4;
// The page's own style sheet colours it.
const THEME = { cssClass: "ace-lantern", isDark: true };

/** What Ace says to a screen reader. It puts the number of a line in place of $0. */
function translateAce() {
  ace.config.setMessages({
    ...ace.require("ace/lib/default_english_messages").defaultEnglishMessages,
    "editor.scroller.aria-roledescription": gettext("editor"),
    "text-input.aria-roledescription": gettext("editor"),
    "editor.scroller.aria-label": gettext("Your code. Press Enter to edit it, and Escape to leave."),
    "editor.gutter.aria-roledescription": gettext("margin of the editor"),
    "editor.gutter.aria-label": gettext("Line numbers. Press Enter and then the arrow keys to find a mistake, and Escape to leave."),
    "text-input.aria-label": fill(gettext("Line %(line)s"), { line: "$0" }),
    "gutter.annotation.aria-label.error": fill(gettext("Mistake at line %(line)s"), { line: "$0" }),
    "gutter-tooltip.aria-label.error.singular": gettext("mistake"),
  });
}

export function openEditor(textarea) {
  ace.config.set("useStrictCSP", true);
  translateAce();
  const box = document.createElement("div");
  box.dir = "ltr";
  box.translate = false;
  // Ace measures its font as it starts, so the font must be there already.
  box.className = THEME.cssClass;
  textarea.before(box);
  textarea.hidden = true;
  const editor = ace.edit(box, {
    value: textarea.value,
    mode: "ace/mode/python",
    tabSize: TAB_SIZE,
    minLines: 10,
    maxLines: 26,
    wrap: true,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: gettext("Your bot’s code"),
  });
  editor.setTheme(THEME);
  editor.session.setNewLineMode("unix");
  editor.renderer.setScrollMargin(8, 8);
  editor.session.on("change", () => (textarea.value = editor.getValue()));
  // A tablet's keyboard curls quotes as they are typed.
  editor.commands.on("exec", (event) => {
    if (event.command.name !== "insertstring" || !/^[‘’“”]$/.test(event.args)) return;
    event.preventDefault();
    editor.execCommand("insertstring", "‘’".includes(event.args) ? "'" : '"');
  });
  editor.commands.on("afterExec", ({ command, args }) => command.name === "insertstring" && args === ":" && lineUpElse(editor));
  // Ace would grow at the next frame, which on a slow device moves the buttons under a finger.
  const fit = () => editor.renderer.updateFull(true);
  editor.commands.on("afterExec", fit);
  editor.resize(true);
  fit();
  return editor;
}

/** An `else` that is still level with the line above goes back under its `if`. */
function lineUpElse({ session, selection }) {
  const { row } = selection.getCursor();
  const depth = (line) => line.search(/\S/);
  const [typed, ...above] = session.getLines(0, row).filter((line) => line.trim()).reverse();
  const isBranch = (line) => /^\s*(if|elif)\b/.test(line);
  if (!/^\s*(else|elif\b.*):$/.test(typed) || !above.length || depth(above[0]) !== depth(typed) || isBranch(above[0])) return;
  const opener = above.find((line) => depth(line) < depth(typed));
  if (opener && isBranch(opener)) session.remove(new ace.Range(row, depth(opener), row, depth(typed)));
}

/** Shows a mistake at its line, until the text is next changed. */
export function markLine(editor, line, advice) {
  const { session } = editor;
  const row = line - 1;
  const marker = session.addMarker(new ace.Range(row, 0, row, Infinity), "ace_mistake", "fullLine");
  session.setAnnotations([{ row, type: "error", text: advice }]);
  editor.gotoLine(line, Infinity, false);
  const clear = () => {
    session.removeMarker(marker);
    session.clearAnnotations();
    session.off("change", clear);
  };
  session.on("change", clear);
  return clear;
}
