// The open pair: its two cards, under the pieces that they share or the table that counts them.

const METHODS = {
  by_pieces: "What the two share adds up. Choose a piece to light it in both.",
  by_product: "Column by column, their values are multiplied, on a common scale.",
  by_nearness: "Likeness starts at 1, and each column in which they differ shrinks it.",
};
const UNLIT = { lit: [[], []] };
let pair, lighting;

function light(chosen = lighting) {
  lighting = chosen;
  const figures = pair.ids.map(cardFor);
  const whole = pressed($("#unfold"));
  $("#pair").dataset.kind = lesson.examples[pair.ids[0]].card.type;
  $("#both").className = chosen.differs ? "differs" : "";
  $("#both").replaceChildren(...figures);
  const folded = figures.map((figure, side) =>
    fillCard(figure, pair.ids[side], { ...chosen, lit: chosen.lit[side] }, whole),
  );
  $("#unfold").hidden = !whole && !folded.includes(true);
  $$("#both .face").forEach(reveal);
}

// One of a group of radio buttons, which lights something in both cards.
function choice(checked, chosen, ...children) {
  const input = html("input", { type: "radio", name: "lit", class: "unseen" });
  input.checked = checked;
  input.addEventListener("change", chosen);
  return html("label", { class: "chip" }, input, ...children);
}

const amountOf = (name, amount) =>
  html("span", { class: "chip plain" }, name && `${name} `, html("b", {}, amount));
const remark = (...children) => html("p", { class: "remark" }, ...children);

function showPieces({ value, method, pieces, rest, total, working }) {
  const chips = pieces.map((piece, index) => {
    const parts = [html("bdi", {}, piece.name), " ", html("b", {}, piece.amount)];
    const chip = choice(!index, () => light(piece), ...parts);
    chip.classList.toggle("differs", Boolean(piece.differs));
    return chip;
  });
  const group = { class: "chips", role: "radiogroup", "aria-label": "Shared pieces" };
  const sum = [
    remark(METHODS[method]),
    html("div", group, ...chips, rest && amountOf(...rest), amountOf("", `= ${total}`)),
    working &&
      remark("From that sum to the kernel’s value: ", html("b", { id: "scaling" }, working)),
  ];
  const none = !value
    ? "The value of this pair was not kept."
    : value === "0"
      ? "These two share nothing that counts."
      : "There are no pieces to list for this value.";
  $("#working").replaceChildren(...(pieces.length ? sum.filter(Boolean) : [remark(none)]));
  light(pieces[0] ?? UNLIT);
}

function showWorking() {
  $("#tabulate").hidden = !pair.table;
  if (pair.table && pressed($("#tabulate"))) showTable(pair);
  else showPieces(pair);
}

function showPair(a, b) {
  const kept = lesson.pairs.find(({ ids }) => [`${a},${b}`, `${b},${a}`].includes(`${ids}`));
  pair = kept ?? { ids: [a, b], pieces: [] };
  const numbers = pair.ids.map((example) => lesson.examples[example].number);
  $("#pair-title").replaceChildren(
    `${numbers.join(" and ")} `,
    html("span", { class: "value" }, `K = ${pair.value ?? "?"}`),
  );
  showWorking();
}

toggles($("#tabulate"), showWorking);
toggles($("#unfold"), () => light());
// The box is no taller than the window, so both cards are in sight of whatever has the keyboard.
$("#pair").addEventListener("keyup", () => $("#pair").scrollIntoView({ block: "nearest" }));
let drawnAt = innerWidth;
addEventListener("resize", () => {
  if (drawnAt !== innerWidth) light();
  drawnAt = innerWidth;
});
