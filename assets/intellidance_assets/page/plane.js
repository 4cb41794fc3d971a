// With two features: a slider steps the boundary through the mistakes.

const slider = $("#mistakes");

function showMoment() {
  const now = lesson.moments[slider.value];
  const before = lesson.moments[slider.value - 1];
  const sides = ["positive", "negative"];
  $("#regions").replaceChildren(
    ...sides.flatMap((side) => now[side].map((d) => svg("path", { class: side, d }))),
  );
  $("#boundary").setAttribute("d", now.boundary);
  $("#margins").setAttribute("d", now.margins);
  $("#earlier").setAttribute("d", before?.boundary ?? "");
  $("#newest").setAttribute("transform", now.newest ? `translate(${now.newest})` : "scale(0)");
  for (const dot of $$("[data-marked]"))
    dot.classList.toggle("marked", dot.dataset.marked <= now.mistakes);
  $("#moment").textContent = slider.ariaValueText = now.caption;
}

function slide(steps) {
  slider.valueAsNumber += steps;
  showMoment();
}

slider.addEventListener("input", showMoment);
$("#mistake-before").addEventListener("click", () => slide(-1));
$("#mistake-after").addEventListener("click", () => slide(1));
showMoment();
