// Each slide's content is as large as fits. Below READABLE, its last pieces go to a new slide.
const LARGEST = 1.45, READABLE = 1.15, SMALLEST = 0.8;

function fit(slide) {
  const space = slide.querySelector(".space"), content = space.firstElementChild;
  const fits = () => space.scrollHeight <= space.clientHeight && space.scrollWidth <= space.clientWidth;
  let zoom = LARGEST;
  for (content.style.zoom = zoom; !fits() && zoom > SMALLEST; content.style.zoom = zoom) zoom -= 0.05;
  return zoom;
}

function divide(slide) {
  const content = slide.querySelector(".content"), moved = [];
  slide.style.cssText = "display: flex; width: 1280px";
  while (fit(slide) < READABLE && content.children.length > 1) {
    moved.unshift(content.removeChild(content.lastElementChild));
  }
  slide.style.cssText = "";
  if (!moved.length) return;
  const next = slide.cloneNode(true);
  next.classList.remove("title");
  next.querySelector(".content").replaceChildren(...moved);
  slide.after(next);
  divide(next);
}

function nextLesson() {
  const after = Reveal.getIndices().h;
  const found = Reveal.getSlides().findIndex((slide, at) => at > after && slide.matches(".title"));
  if (found > 0) Reveal.slide(found);
}

addEventListener("load", () => {
  document.querySelectorAll(".slides > section").forEach(divide);
  Reveal.initialize({
    width: 1280, height: 720, margin: 0.06, maxScale: 4, display: "flex", center: false,
    controls: false, hash: true, slideNumber: "c/t", transition: "none", scrollActivationWidth: 0,
  });
  Reveal.addKeyBinding({ keyCode: 76, key: "L", description: "Next lesson" }, nextLesson);
  Reveal.addKeyBinding({ keyCode: 78, key: "N", description: "Show the lesson's text" }, () =>
    Reveal.configure({ showNotes: !Reveal.getConfig().showNotes }));
  document.addEventListener("toggle", () => fit(Reveal.getCurrentSlide()), true);
});
