// What an annotated game adds to its viewer: arrows, the graph, and diagrams for print.

function drawn(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(...children);
  return shape;
}

function arrowsOf(viewer, at) {
  const size = viewer.data.files.length;
  const centre = (square) =>
    [viewer.data.files, viewer.data.ranks].map((axis, part) => {
      const index = axis.findIndex(([name]) => name === square[part]);
      return (viewer.flipped ? size - 1 - index : index) + 0.5;
    });
  const shapes = (viewer.data.arrows?.[at] ?? []).map(([from, to, meaning]) => {
    const [[x, y], [toX, toY]] = [centre(from), centre(to)];
    if (from === to) return drawn("circle", { class: meaning, cx: x, cy: y, r: 0.42 });
    const tip = Math.hypot(toX - x, toY - y) - 0.1;
    const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const d = `M.25-.07H${tip - 0.35}V-.22L${tip} 0L${tip - 0.35} .22V.07H.25Z`;
    return drawn("path", { class: meaning, d, transform: `translate(${x} ${y}) rotate(${turn})` });
  });
  return drawn("svg", { class: "arrows", viewBox: `0 0 ${size} ${size}` }, ...shapes);
}

class Graph {
  constructor(viewer) {
    const { wins, errors, plies, words } = viewer.data;
    this.x = (ply) => (100 * ply) / plies;
    const y = (ply) => 100 * (1 - wins[ply]);
    const area = `M0 100${wins.map((_, ply) => `L${this.x(ply)} ${y(ply)}`).join("")}V100Z`;
    const dots = Object.entries(errors).map(([ply, judgement]) =>
      drawn("path", { class: `dot ${judgement}`, d: `M${this.x(ply)} ${y(ply)}h0` }));
    this.cursor = drawn("path", { class: "cursor" });
    this.svg = drawn(
      "svg",
      { class: "graph", viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" },
      drawn("title", {}, words.graph),
      drawn("path", { class: "area", d: area }),
      drawn("path", { class: "even", d: "M0 50H100" }),
      this.cursor,
      ...dots,
    );
    this.svg.onclick = ({ clientX }) => {
      const { left, width } = this.svg.getBoundingClientRect();
      viewer.visit(Math.round((plies * (clientX - left)) / width));
    };
  }

  point(ply) {
    this.cursor.setAttribute("d", `M${this.x(ply)} 0V100`);
  }
}

function addDiagrams(viewer) {
  for (const ply of viewer.data.diagrams ?? []) {
    const board = element("div", "board");
    viewer.fill(board, ply);
    const figure = element("figure", "diagram");
    const [bottom, top] = [0, 1].map((side) => viewer.player(element("div", "player"), side, ply));
    figure.append(top, board, bottom, element("figcaption", "", viewer.nodes[ply].name));
    [...viewer.section.querySelectorAll(`.notes > .comment[data-at="${ply}"]`)].pop()?.after(figure);
  }
}
