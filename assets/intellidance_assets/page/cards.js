// An example on its card, whole: a text as written, a row in its own units, or a tree.
// `light` says which places to pick out: { lit, gapped }.

// One paragraph, so that the browser orders and joins its letters as it would anywhere else.
function drawText({ text, spans }, { lit, gapped }) {
  const characters = [...text];
  const kinds = characters.map(() => "");
  const [first, last] = [lit[0], lit.at(-1)];
  if (gapped) kinds.fill("gap", spans[first][1], spans[last][0]);
  lit.forEach((place, index) => {
    const from = lit[index - 1] === place - 1 ? spans[place - 1][1] : spans[place][0];
    kinds.fill("lit", from, spans[place][1]);
  });
  const paragraph = html("p", { class: "written", dir: "auto" }, !text && "(empty)");
  for (let from = 0, to = 1; to <= kinds.length; to++) {
    if (kinds[to] === kinds[from]) continue;
    const run = characters.slice(from, to).join("");
    paragraph.append(kinds[from] ? html("mark", { class: kinds[from] }, run) : run);
    from = to;
  }
  return { picture: paragraph };
}

function drawRow({ values }, { lit }) {
  const cells = values.map(([name, text, features]) =>
    html(
      "div",
      {},
      html("dt", {}, html("bdi", {}, name)),
      html(
        "dd",
        { dir: "auto" },
        features.some((each) => lit.includes(each)) ? html("mark", { class: "lit" }, text) : text,
      ),
    ),
  );
  return {
    picture: cells.length ? html("dl", { class: "row" }, ...cells) : html("p", {}, "All 0"),
  };
}

// Where there is no room to draw a tree, it shows its words.
function inWords(example) {
  const { card } = lesson.examples[example];
  return (card.type === "row" ? drawRow : drawText)(card, { lit: [] }).picture;
}

function cardFor(example) {
  const { number, label, test, card } = lesson.examples[example];
  const caption = html(
    "figcaption",
    {},
    portrait(example),
    html("b", {}, `${number}`),
    className(label),
    test && html("small", {}, "test"),
    card.type === "tree" && brief(example),
  );
  return html(
    "figure",
    { class: `example ${ink(label)}` },
    caption,
    html("div", { class: "face" }),
  );
}

// Draw into a card that has its place on the page. Returns whether anything is folded away.
function fillCard(figure, example, light, whole) {
  const { card } = lesson.examples[example];
  const face = $(".face", figure);
  const room = { width: face.clientWidth, height: face.clientHeight, whole };
  const draw = { text: drawText, row: drawRow, tree: drawTree }[card.type];
  const { picture, folded } = draw(card, light, room);
  face.replaceChildren(picture);
  return folded;
}

// Scroll a face that is larger than its card to what is lit.
function reveal(face) {
  if (face.scrollWidth <= face.clientWidth && face.scrollHeight <= face.clientHeight) return;
  face.tabIndex = 0;
  const lit = ($(".node.lit, mark.lit", face) ?? $(".node", face))?.getBoundingClientRect();
  const outer = face.getBoundingClientRect();
  if (lit)
    face.scrollBy(
      lit.x + lit.width / 2 - outer.x - outer.width / 2,
      lit.y - outer.y - outer.height / 4,
    );
}
