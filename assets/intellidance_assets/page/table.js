// A pair's table: a grid for sequences, pairs of nodes for trees, and terms for rows.

const tableRow = (tag, cells, attributes = {}) =>
  html("tr", attributes, ...cells.map((cell) => html(tag, {}, cell)));
const written = (text) => html("bdi", {}, text);

function showTable({ table, value }) {
  const scaled = table.total === value ? "" : ` From there the kernel comes to ${value}.`;
  if (table.type === "terms") return showTerms(table, scaled);
  const { cells, edges, rest, total, whole } = table;
  const account = html("div", { id: "account", "aria-live": "polite" });
  const choose = (cell) => {
    account.replaceChildren(...(edges ? feedsOf(cell) : productOf(cell)));
    const sources = cell.sources.map(String);
    chips.forEach((chip, n) =>
      chip.classList.toggle("feeds", sources.includes(`${cells[n].place}`)),
    );
    light(cell);
  };
  const chips = cells.map((cell, index) => {
    const name = edges
      ? html("span", { class: "unseen" }, cell.name)
      : html("span", {}, "C(", written(cell.name), ")");
    return choice(index === table.opened, () => choose(cell), name, " ", html("b", {}, cell.value));
  });
  const group = { class: edges ? "scroller" : "chips", role: "radiogroup", "aria-label": "Cells" };
  const part = whole ? `This is a window of the whole table, ${whole.join(" by ")}. ` : "";
  const sum = rest ? `With ${rest} from those out of sight, the cells` : "The cells";
  $("#working").replaceChildren(
    remark(table.rule),
    html(
      "div",
      { class: edges ? "beside" : "" },
      html("div", group, ...(edges ? [gridOf(table, chips)] : chips)),
      account,
    ),
    remark(`${part}${sum} add up to `, html("b", {}, total), `.${scaled}`),
  );
  choose(cells[table.opened]);
}

function gridOf({ cells, edges: [rows, columns] }, chips) {
  const chipAt = (...place) => chips[cells.findIndex((cell) => `${cell.place}` === `${place}`)];
  const lines = rows.map(([a, name]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, written(name)),
      ...columns.map(([b]) => html("td", {}, chipAt(a, b))),
    ),
  );
  const heads = tableRow("th", ["", ...columns.map(([, name]) => written(name))]);
  return html("table", { class: "grid" }, heads, ...lines);
}

function feedsOf({ feeds, working }) {
  const lines = feeds.map(([, pieces, factors, amount]) =>
    tableRow("td", [written(pieces || "earlier cells"), factors, amount]),
  );
  const total = tableRow("td", ["", "", working[0]], { class: "total" });
  const caption = html("caption", {}, "Pieces that end here");
  return [html("table", { class: "sums" }, caption, ...lines, total)];
}

const productOf = ({ name, working }) => [
  html("p", { class: "product" }, "C(", written(name), `) = ${working.join(" = ")}`),
];

function showTerms({ terms, rest, total, shortcut }, scaled) {
  const [a, b] = pair.ids.map((example) => `in ${lesson.examples[example].number}`);
  const lines = terms.map(([name, x, z, product]) =>
    tableRow("td", [written(name), x, z, product]),
  );
  $("#working").replaceChildren(
    remark("The long way: each term’s size in both, multiplied, and added up."),
    html(
      "table",
      { class: "sums" },
      tableRow("th", ["Term", a, b, "Product"]),
      ...lines,
      rest && tableRow("td", ["the rest", "", "", rest]),
      tableRow("td", ["", "", "", total], { class: "total" }),
    ),
    remark("The short way: ", html("b", {}, shortcut), `.${scaled}`),
  );
  light(UNLIT);
}
