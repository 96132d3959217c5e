/** Asks for the password of a PDF. */
export class PasswordDialog {
  #dialog = document.querySelector("#password");
  #form = this.#dialog.querySelector("form");

  constructor(session) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#dialog.close("sent");
      session.send("unlock", { password: this.#form.elements.password.value });
      this.#form.reset();
    });
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#dialog.returnValue || session.send("cancel"));
  }

  show(locked) {
    if (!locked) return this.#dialog.close("gone");
    this.#dialog.querySelector("h2").textContent = `${locked.name} is locked`;
    this.#dialog.querySelector(".problem").textContent = locked.problem ?? "";
    this.#dialog.returnValue = "";
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
