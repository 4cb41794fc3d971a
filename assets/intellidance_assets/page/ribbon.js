// A sequence as a ribbon of tokens. Those skipped inside a shared part are its gaps.

function drawRibbon({ tokens }, { lit, run, room, whole }) {
  const isLit = new Set(lit),
    anchors = lit.length ? lit : [0];
  const typical =
    tokens.slice(0, 200).reduce((sum, token) => sum + textWidth(token), 0) /
    Math.min(tokens.length, 200);
  const most = whole ? Infinity : Math.max((3 * room) / (typical + 3), lit.length);
  const distances = tokens.map((_, at) =>
    Math.min(...anchors.map((anchor) => Math.abs(anchor - at))),
  );
  const reach = distances.toSorted((a, b) => a - b)[Math.floor(most) + 4] ?? Infinity;

  const ribbon = html("div", { class: "ribbon", dir: "auto" }, !tokens.length && "(empty)");
  let skipped = 0;
  const fold = () => {
    if (skipped)
      ribbon.append(html("span", { class: "more" }, `${skipped.toLocaleString("en")} more`));
    skipped = 0;
  };
  tokens.forEach((token, at) => {
    if (distances[at] >= Math.max(reach, 1)) return skipped++;
    fold();
    const kind = isLit.has(at) ? "lit" : run && lit[0] < at && at < lit.at(-1) ? "gap" : "";
    ribbon.append(html("span", { class: `token ${kind}` }, shortened(token, 40)));
  });
  fold();
  return { picture: ribbon, folded: reach < Infinity, lit: lit.map((at) => tokens[at]) };
}
