// Ace, in place of the plain text area, which goes on holding the text for the form.

const TAB_SIZE = 4;

export function openEditor(textarea) {
  ace.config.set("useStrictCSP", true);
  const box = document.createElement("div");
  box.dir = "ltr";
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
    textInputAriaLabel: "Your bot’s code",
  });
  // The page's own style sheet colours it.
  editor.setTheme({ cssClass: "ace-lantern", isDark: true });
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
