/** Each [data-menu] button opens the element that it names. `popover` would need Safari 17. */
export function wireMenus() {
  const buttons = [...document.querySelectorAll("[data-menu]")];
  const isOpen = (button) => button.getAttribute("aria-expanded") === "true";
  const openOnly = (chosen) => {
    for (const button of buttons) {
      button.setAttribute("aria-expanded", button === chosen);
      document.getElementById(button.dataset.menu).hidden = button !== chosen;
    }
  };
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-menu]");
    openOnly(button && !isOpen(button) ? button : null);
  });
  // iOS sends no click for a tap on plain text.
  document.addEventListener("pointerdown", ({ target }) => target.closest(".menu, [data-menu]") || openOnly(null));
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    buttons.find(isOpen)?.focus();
    openOnly(null);
  });
  openOnly(null);
}
