// Whether a finger is at work. A tap leaves :hover behind, and older iOS calls its click a mouse's,
// so both the scripts and the styles ask here.

const root = document.documentElement.classList;

export const usesTouch = () => root.contains("touch");

root.toggle("touch", matchMedia("(hover: none)").matches);
addEventListener("pointerdown", (event) => root.toggle("touch", event.pointerType !== "mouse"), { capture: true });
// A phone's own keyboard has no Tab.
addEventListener("keydown", (event) => event.key === "Tab" && root.remove("touch"), { capture: true });
