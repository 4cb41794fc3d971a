// A tree, folded to the room there is. Whatever is lit always shows, and so does where it hangs.

const ROW = 36,
  PADDING = 16,
  WORDS = 3,
  FEW = 8,
  LARGEST = 1.3,
  SNUG = 0.88, // it may shrink so much to show more
  SMALLEST = 0.72; // and so much to show what is lit without scrolling
const ruler = document.createElement("canvas").getContext("2d");
const graphemes = new Intl.Segmenter();

function shortened(text, most) {
  const letters = [...graphemes.segment(text.slice(0, 8 * most))].map(({ segment }) => segment);
  return letters.length > most ? letters.slice(0, most - 1).join("") + "…" : text;
}

function textWidth(text) {
  ruler.font = '600 13px "Lesson Inter", sans-serif';
  return ruler.measureText(text).width + PADDING;
}

// Nodes are in preorder, so a node's subtree runs from itself up to its end.
function measured({ labels, parents }) {
  const children = labels.map(() => []),
    ends = labels.map((_, node) => node + 1);
  parents.forEach((parent, node) => children[parent]?.push(node));
  for (let node = labels.length - 1; node > 0; node--)
    ends[parents[node]] = Math.max(ends[parents[node]], ends[node]);
  return { labels, parents, children, ends };
}

// The root, what is lit, its parents, and the nodes at which the ways to them part.
function skeleton({ parents, ends }, lit) {
  const shown = new Set([0, ...lit, ...lit.map((node) => Math.max(parents[node], 0))]);
  lit.slice(1).forEach((node, index) => {
    let fork = lit[index];
    while (ends[fork] <= node) fork = parents[fork];
    shown.add(fork);
  });
  return shown;
}

function wordsIn({ labels, children }, from, to) {
  const words = [];
  for (let node = from; node < to && words.length <= WORDS; node++) {
    if (!children[node].length) words.push(labels[node]);
  }
  return shortened(words.slice(0, WORDS).join(" ") + (words.length > WORDS ? "…" : ""), 11);
}

// Boxes for the shown nodes, and a stub for each run of children with nothing shown in it.
function boxes(tree, shown, longest = 24) {
  const order = [...shown].sort((a, b) => a - b),
    open = [],
    all = [];
  const box = (fields, above) => {
    const made = { ...fields, above, below: [], row: above ? above.row + 1 : 0 };
    above?.below.push(made);
    all.push(made);
    return made;
  };
  const stubUpTo = (above, limit) => {
    const hidden = tree.children[above.node].filter(
      (child) => child >= above.done && tree.ends[child] <= limit,
    );
    if (!hidden.length) return;
    box({ text: wordsIn(tree, hidden[0], tree.ends[hidden.at(-1)]), stub: true }, above);
  };
  const close = (limit) => {
    while (open.length && tree.ends[open.at(-1).node] <= limit) stubUpTo(open.pop(), Infinity);
  };
  for (const node of order) {
    close(node);
    const above = open.at(-1);
    if (above) {
      stubUpTo(above, node);
      above.done = tree.ends[node];
    }
    open.push(box({ node, text: shortened(tree.labels[node], longest), done: node }, above));
  }
  close(Infinity);
  for (const each of all.toReversed()) {
    each.inner = each.below.reduce((sum, { span }) => sum + span, 0);
    each.span = Math.max(textWidth(each.text) + 2, each.inner);
  }
  return all;
}

// Open the tree outwards from what is lit, for as long as it fits.
function unfolded(tree, lit, { width, height, whole }) {
  const most = whole ? 1500 : 150;
  const shown = skeleton(tree, lit),
    queue = [...new Set([...lit, ...shown])];
  const least = boxes(tree, shown);
  const widest = Math.max(width / SNUG, least[0].span),
    rows = Math.max((height / SNUG - 28) / ROW, ...least.map(({ row }) => row));
  const fits = (all) => all[0].span <= widest && all.every(({ row }) => row <= rows);
  for (let tried = 0; tried < Math.min(queue.length, most); tried++) {
    const node = queue[tried];
    const below = tree.children[node];
    for (const near of [
      below.slice(0, most),
      below.slice(0, FEW),
      node ? [tree.parents[node]] : [],
    ]) {
      const added = near.filter((each) => !shown.has(each));
      if (!added.length || shown.size + added.length > most + lit.length) continue;
      if (!whole && !fits(boxes(tree, new Set([...shown, ...added])))) continue;
      for (const each of added) shown.add(each);
      queue.push(...added);
    }
  }
  return boxes(tree, shown, whole ? Infinity : undefined);
}

function place(all) {
  all[0].left = 0;
  for (const each of all) {
    let left = each.left + (each.span - each.inner) / 2;
    for (const child of each.below) {
      child.left = left;
      left += child.span;
    }
  }
  for (const each of all.toReversed()) {
    const middle = each.below.length
      ? (each.below[0].x + each.below.at(-1).x) / 2
      : each.left + each.span / 2;
    const half = textWidth(each.text) / 2;
    each.x = Math.min(Math.max(middle, each.left + half), each.left + each.span - half);
    each.y = 14 + ROW * each.row;
  }
}

function drawTree(example, { lit }, room) {
  const tree = (example.measured ??= measured(example)),
    isLit = new Set(lit);
  const all = unfolded(tree, lit, room);
  place(all);
  const edges = all.slice(1).map(({ x, y, node, stub, above, text }) => {
    const half = textWidth(text) / 2 - 8,
      from = `M${above.x} ${above.y + 11}`;
    if (stub)
      return svg("path", { class: "fold", d: `${from}L${x - half} ${y - 11}h${2 * half}z` });
    const kind =
      tree.parents[node] !== above.node
        ? "skip"
        : isLit.has(node) && isLit.has(above.node)
          ? "lit"
          : "";
    return svg("path", { class: `edge ${kind}`, d: `${from}L${x} ${y - 11}` });
  });
  const nodes = all.map(({ x, y, node, stub, text }) => {
    const kind = stub ? "stub" : isLit.has(node) ? "lit" : tree.children[node].length ? "" : "word";
    const width = textWidth(text) - 2;
    const pill =
      kind === "lit" && svg("rect", { x: x - width / 2, y: y - 11, width, height: 22, rx: 11 });
    return svg("g", { class: `node ${kind}` }, pill, svg("text", { x, y }, text));
  });
  const width = Math.ceil(all[0].span),
    height = Math.max(...all.map(({ y }) => y)) + 14;
  const fitting = Math.min(room.width / width, room.height / height, LARGEST);
  const scale = fitting > SMALLEST ? fitting : 1; // else it scrolls
  const attributes = {
    class: "tree",
    viewBox: `0 0 ${width} ${height}`,
    width: Math.floor(scale * width),
    height: Math.floor(scale * height),
    role: "img",
    "aria-label": `${example.text}. Lit: ${lit.map((node) => tree.labels[node]).join(", ") || "nothing"}.`,
  };
  const whole = all.filter(({ node, text }) => text === tree.labels[node]);
  return {
    picture: svg("svg", attributes, ...edges, ...nodes),
    folded: whole.length < tree.labels.length,
  };
}
