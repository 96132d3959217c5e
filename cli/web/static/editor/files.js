/** Calls `open(file)` for each way of handing the page a file: choosing, dropping and pasting. */
export function acceptFiles(open) {
  const chooser = document.querySelector("#file");
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    chooser.value = ""; // so that the same file can be chosen again
    if (file) open(file);
  });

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
    if (text.trim().includes("\n") && !isForField) open(new File([text], "pasted.txt"));
    else if (file) open(file);
  });
}
