// A link to a page's large picture opens it here, with the marks of its thumbnail laid over it
// and the page's faults under it.
const viewer = document.querySelector("dialog");
document.addEventListener("click", (event) => {
  if (event.target === viewer) viewer.close();
  const link = event.target.closest("a[data-page]");
  if (!link || !viewer.showModal || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const card = document.getElementById(link.dataset.page);
  const marks = card.querySelector("svg");
  const picture = Object.assign(new Image(), { src: link.href, alt: card.querySelector("h3").textContent });
  const over = marks.cloneNode(true);
  over.setAttribute("viewBox", marks.dataset.uprightBox);
  over.firstElementChild.setAttribute("transform", marks.dataset.upright);
  viewer.querySelector("strong").textContent = picture.alt;
  viewer.querySelector(".large").replaceChildren(picture, over);
  const faults = [...card.querySelectorAll(".faults li")].map((fault) => fault.cloneNode(true));
  viewer.querySelector(".faults").replaceChildren(...faults);
  viewer.showModal();
  viewer.scrollTop = 0;
});
