// The heat map, and the pair that is open beside it.

const DRAW = { tree: drawTree, ribbon: drawRibbon, bars: drawBars };
const cells = $$("#gram [data-pair]");
let pair, part;

function drawBoth() {
  const figures = pair.map((example) => {
    const { name, label } = lesson.dancers[example];
    const caption = html(
      "figcaption",
      {},
      portrait(example),
      html("b", {}, name),
      className(label),
    );
    return html("figure", {}, caption, html("div", { class: "drawing", role: "img" }));
  });
  const whole = pressed($("#unfold"));
  $("#both").className = lesson.examples[pair[0]].type + "-pair";
  $("#both").style.minHeight = `${$("#both").offsetHeight}px`; // or the page would jump meanwhile
  $("#both").replaceChildren(...figures);
  const folded = pair.map((example, side) => {
    const item = lesson.examples[example],
      frame = $(".drawing", figures[side]);
    const lit = part?.lit[pair[0] > pair[1] ? 1 - side : side] ?? [];
    const partner = lesson.examples[pair[1 - side]];
    const drawing = DRAW[item.type](item, {
      lit,
      run: part?.run,
      partner,
      whole,
      room: frame.clientWidth,
    });
    frame.append(drawing.picture);
    frame.ariaLabel = `${lesson.dancers[example].name}. Lit: ${drawing.lit.join(", ") || "nothing"}.`;
    if (frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight)
      reveal(frame);
    return drawing.folded;
  });
  $("#both").style.minHeight = "";
  $("#unfold").hidden = !whole && !folded.includes(true);
}

// Scroll a drawing that is larger than its frame to what is lit.
function reveal(frame) {
  frame.tabIndex = 0;
  const lit = (
    $(".node.lit, .token.lit, div.lit", frame) ?? $(".node", frame)
  )?.getBoundingClientRect();
  const outer = frame.getBoundingClientRect();
  if (lit)
    frame.scrollBy(
      lit.x + lit.width / 2 - outer.x - outer.width / 2,
      lit.y - outer.y - outer.height / 3,
    );
}

function chip(entry, index) {
  const choice = html("input", { type: "radio", name: "part", class: "unseen" });
  choice.checked = !index;
  choice.addEventListener("change", () => {
    part = entry;
    drawBoth();
  });
  const name = html("bdi", { title: entry.name }, shortened(entry.name, 44));
  return html("label", { class: "chip" }, choice, name, " ", html("b", {}, entry.weight));
}

function openPair(cell) {
  for (const each of cells) {
    each.tabIndex = each === cell ? 0 : -1;
    each.ariaSelected = each === cell;
  }
  pair = cell.dataset.pair.split(",").map(Number);
  const { value, parts, rest, total, scaling } = lesson.pairs[pair.toSorted((a, b) => a - b)];
  const [a, b] = pair.map((example) => lesson.dancers[example].name);
  [part] = parts;
  $("#pair-title").replaceChildren(
    `${a} and ${b} `,
    html("span", { class: "value" }, `K = ${value}`),
  );
  $("#parts").replaceChildren(...parts.map(chip));
  $("#parts").scrollTop = 0;
  if (rest)
    $("#parts").append(html("span", { class: "chip rest" }, `${rest[0]} `, html("b", {}, rest[1])));
  const none =
    value === "0" ? "These two share nothing that counts." : "This kernel does not list its parts.";
  const scaled = scaling
    ? ` Scaled, ${`${total} ${scaling} ${value}`.replaceAll(" ", "\u00a0")}.`
    : "";
  const sum = `The shared parts add up to ${total}.${scaled}`;
  $("#adding").textContent = parts.length ? `${sum} Choose one to light it.` : none;
  drawBoth();
}

for (const cell of cells) {
  cell.addEventListener("click", () => {
    openPair(cell);
    $("#pair-title").scrollIntoView({ block: "nearest" });
  });
}
$("#gram table").addEventListener("keydown", (event) => {
  const size = Math.sqrt(cells.length),
    at = cells.indexOf(event.target),
    column = at % size;
  const steps = {
    ArrowLeft: -Math.min(column, 1),
    ArrowRight: Math.min(size - 1 - column, 1),
    ArrowUp: -size,
    ArrowDown: size,
    Home: -column,
    End: size - 1 - column,
  };
  if (!(event.key in steps)) return;
  event.preventDefault();
  const next = cells[at + steps[event.key]];
  if (!next) return;
  openPair(next);
  next.focus();
});
toggles($("#unfold"), drawBoth);

await document.fonts.load('600 13px "Lesson Inter"'); // trees are laid out by the width of their text
openPair($('#gram [aria-selected="true"]'));
let drawnAt = innerWidth;
addEventListener("resize", () => {
  if (drawnAt !== innerWidth) drawBoth();
  drawnAt = innerWidth;
});
