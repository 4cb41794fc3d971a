// The heat map, whose chosen square is the open pair.

const squares = $$("#gram [data-pair]");
const across = $$("[data-pair]", squares[0].parentElement).length;

function openSquare(square) {
  for (const each of squares) {
    each.tabIndex = each === square ? 0 : -1;
    each.ariaSelected = each === square;
  }
  showPair(...square.dataset.pair.split(",").map(Number));
}

for (const square of squares) {
  square.addEventListener("click", () => {
    openSquare(square);
    $("#pair").scrollIntoView({ block: "nearest" });
  });
}
$("#gram table").addEventListener("keydown", (event) => {
  const at = squares.indexOf(event.target);
  const column = at % across;
  const steps = {
    ArrowLeft: -Math.min(column, 1),
    ArrowRight: Math.min(across - 1 - column, 1),
    ArrowUp: -across,
    ArrowDown: across,
    Home: -column,
    End: across - 1 - column,
  };
  if (at < 0 || !(event.key in steps)) return;
  event.preventDefault();
  const next = squares[at + steps[event.key]];
  if (!next) return;
  openSquare(next);
  next.focus();
});

// Buttons beside the film open the pairs that it is showing.
$("aside").addEventListener("click", (event) => {
  const ids = event.target.closest("[data-opens]")?.dataset.opens.split(",");
  if (!ids || $(".asking")) return;
  const square = $(`[data-pair="${ids}"], [data-pair="${ids.toReversed()}"]`);
  film.pause();
  square.focus({ preventScroll: true });
  square.click();
});

await document.fonts.load('600 13px "Lesson Inter"'); // trees are laid out by the width of their text
openSquare($('#gram [aria-selected="true"]'));
