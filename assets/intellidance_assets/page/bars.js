// A vector as bars either side of zero, on the same features and scale as its partner's.

const BARS = 10;

function drawBars({ bars }, { lit, partner, whole }) {
  const both = { ...partner.bars, ...bars },
    features = Object.keys(both).map(Number);
  const size = (at) => Math.max(Math.abs(bars[at]?.[1] ?? 0), Math.abs(partner.bars[at]?.[1] ?? 0));
  const largest = features.toSorted((a, b) => size(b) - size(a));
  const most = whole ? 1000 : features.length > BARS + 4 ? BARS : features.length;
  const shown = [...new Set([...lit, ...largest])]
    .slice(0, Math.max(most, lit.length))
    .sort((a, b) => a - b);
  const rows = shown.map((at) => {
    const [, value, text] = bars[at] ?? [null, 0, "0"];
    const share = (50 * value) / size(largest[0]);
    const bar = html("i", {
      style: `left: ${50 + Math.min(share, 0)}%; width: ${Math.abs(share)}%`,
    });
    const name = html("bdi", { title: both[at][0] }, both[at][0]);
    return html(
      "div",
      { class: lit.includes(at) ? "lit" : "" },
      name,
      html("span", {}, bar),
      html("b", {}, text),
    );
  });
  const more = features.length - shown.length;
  const note = more > 0 && html("p", { class: "more" }, `${more.toLocaleString("en")} more`);
  return {
    picture: html("div", { class: "bars" }, ...rows, note, !features.length && "(all 0)"),
    folded: more > 0,
    lit: lit.map((at) => both[at][0]),
  };
}
