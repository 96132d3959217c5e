/** Calls `take(file)` whenever a file is picked with this input. */
export function onChosen(input, take) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (file) take(file);
  });
}

/** Each way of handing the page a puzzle: choosing, the camera, dropping and pasting. */
export function acceptFiles({ open, paste }) {
  for (const input of document.querySelectorAll("#file, #camera")) onChosen(input, open);

  const showDropTarget = (shown) => document.body.classList.toggle("dragging", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showDropTarget(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || showDropTarget(false));
  addEventListener("drop", (event) => {
    showDropTarget(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });

  addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    const isForField = event.target.matches?.("input, textarea");
    // A spreadsheet's cells come as text and as a picture of them; the text is exact.
    if (/[\n,]/.test(text.trim()) && !isForField) paste(text);
    else if (file) open(file);
  });
}
