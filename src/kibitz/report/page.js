function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// One game: its board, and the position that the reader is at.
class Viewer {
  constructor(section) {
    this.section = section;
    this.data = JSON.parse(section.querySelector("script").textContent);
    this.nodes = this.data.nodes;
    this.next = new Map(); // where the forward arrow leads from each position
    this.nodes.forEach((node, at) => at && !this.next.has(node.parent) && this.next.set(node.parent, at));
    this.next.delete(this.data.plies);
    this.at = this.home = 0;
    this.line = new Map(); // the same within the comment in hand, where it comes first
    this.flipped = false;
    this.build();
    this.draw();
  }

  build() {
    const side = element("div", "side");
    this.top = element("div", "player");
    this.board = element("div", "board");
    this.bottom = element("div", "player");
    this.status = element("div", "status");
    this.status.setAttribute("aria-live", "polite");
    this.section.style.setProperty("--size", this.data.files.length);
    this.graph = this.data.wins && new Graph(this);
    const controls = element("div", "controls");
    const signs = { first: "«", back: "‹", next: "›", last: "»", resume: "↩", flip: "⇅" };
    for (const [action, sign] of Object.entries(signs)) {
      const button = element("button", action, sign);
      button.title = button.ariaLabel = this.data.words[action];
      button.onclick = () => this.act(action);
      controls.append(button);
    }
    side.append(this.top, this.board, this.bottom, controls, this.status, this.graph?.svg ?? "");
    addDiagrams(this);
    this.section.prepend(side);
    this.section.addEventListener("click", ({ target }) => target.dataset.node && this.choose(target));
  }

  choose(button) {
    const comment = button.closest(".comment");
    this.at = Number(button.dataset.node);
    this.home = comment ? Number(comment.dataset.at) : this.at;
    this.line = new Map();
    this.buttons = comment ? [...comment.querySelectorAll(".named")] : [];
    const later = this.buttons.slice(this.buttons.indexOf(button));
    for (const named of [...later, ...this.buttons]) {
      for (let at = Number(named.dataset.node); at; at = this.nodes[at].parent) {
        const parent = this.nodes[at].parent;
        if (!this.line.has(parent)) this.line.set(parent, at);
      }
    }
    this.draw(button);
  }

  act(action) {
    const forward = this.line.get(this.at) ?? this.next.get(this.at) ?? this.at;
    const back = this.nodes[this.at].parent ?? 0;
    const target = { first: 0, back, next: forward, last: this.data.plies, resume: this.inGame(this.home) };
    if (action === "flip") {
      this.flipped = !this.flipped;
      return this.draw(this.current);
    }
    this.at = target[action];
    const named = this.buttons?.find((button) => Number(button.dataset.node) === this.at);
    const stepping = action === "back" || action === "next";
    if (!stepping || (this.at <= this.data.plies && !named && this.at !== this.home)) {
      [this.line, this.buttons, this.home] = [new Map(), [], this.at];
    }
    const button = (stepping && named) || this.section.querySelector(`.move[data-node="${this.at}"]`);
    this.draw(button);
    button?.scrollIntoView({ block: "nearest" });
  }

  visit(ply) {
    [this.at, this.home, this.line, this.buttons] = [ply, ply, new Map(), []];
    const button = this.section.querySelector(`.move[data-node="${ply}"]`);
    this.draw(button);
    (button ?? this.section).scrollIntoView({ block: button ? "center" : "start" });
  }

  inGame(at) {
    return at <= this.data.plies ? at : this.inGame(this.nodes[at].parent);
  }

  pathTo(end) {
    const path = [];
    for (let at = end; at !== undefined; at = this.nodes[at].parent) path.push(at);
    return path.reverse();
  }

  fill(board, at) {
    const pieces = Object.assign({}, ...this.pathTo(at).map((step) => this.nodes[step].set));
    const turned = (list) => (this.flipped ? [...list].reverse() : list);
    const squares = turned(this.data.ranks).flatMap((rank, row) =>
      turned(this.data.files).map((file, column) => this.square(file, rank, row, column, pieces)));
    const marked = this.nodes[at].marked ?? [];
    squares.forEach((square) => square.classList.toggle("marked", marked.includes(square.dataset.square)));
    board.replaceChildren(...squares, arrowsOf(this, at));
  }

  draw(button) {
    this.fill(this.board, this.at);
    this.player(this.top, this.flipped ? 0 : 1, this.at);
    this.player(this.bottom, this.flipped ? 1 : 0, this.at);
    this.graph?.point(this.inGame(this.at));
    const aside = this.pathTo(this.at).filter((at) => at > this.data.plies);
    this.status.textContent = (aside.length ? aside : [this.at]).map((at) => this.nodes[at].name ?? "").join("  ");
    this.status.scrollLeft = this.status.scrollWidth;
    this.section.classList.toggle("aside", aside.length > 0);
    this.current?.classList.remove("current");
    this.current = button;
    button?.classList.add("current");
  }

  square([file, fileName], [rank, rankName], row, column, pieces) {
    const square = element("div", (row + column) % 2 ? "square dark" : "square");
    const name = (square.dataset.square = file + rank);
    const last = this.data.files.length - 1;
    const written = Object.keys(this.data.names).length > 0; // shogi labels the top and the right
    if (row === (written ? 0 : last)) square.append(element("span", "file", fileName));
    if (column === (written ? last : 0)) square.append(element("span", "rank", rankName));
    if (pieces[name]) square.append(this.piece((square.dataset.piece = pieces[name])));
    return square;
  }

  piece(letter) {
    const name = this.data.names[letter.toUpperCase()];
    const piece = element("span", "piece", name);
    if (name) {
      piece.classList.toggle("far", (letter === letter.toUpperCase()) === this.flipped);
      piece.classList.toggle("promoted", letter.startsWith("+"));
    } else {
      piece.innerHTML = `<svg viewBox="0 0 45 45"><use href="#piece-${letter}"/></svg>`;
    }
    return piece;
  }

  player(row, side, at) {
    const hand = Object.entries(this.nodes[at].hands[side]);
    const held = hand.map(([letter, count]) => this.data.names[letter] + (count > 1 ? count : ""));
    row.replaceChildren(
      element("span", `name side-${side}`, this.data.players[side]),
      element("span", "hand", held.join(" ")),
    );
    return row;
  }
}

// A file may hold thousands of games, so each is set up when it first comes near.
const viewers = new Map();
const sections = [...document.querySelectorAll(".game")];
const viewerOf = (section) => viewers.get(section) ?? viewers.set(section, new Viewer(section)).get(section);
const watcher = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && viewerOf(entry.target)),
  { rootMargin: "100% 0px" },
);
sections.forEach((section) => watcher.observe(section));
sections.slice(0, 3).forEach(viewerOf);
document.title = sections[0].querySelector("h1").textContent;

addEventListener("beforeprint", () => sections.forEach(viewerOf));

let clicked = sections[0];
// An address that ends in #2-31 opens the second game after its 31st ply.
function followAddress() {
  const [game, ply] = location.hash.slice(1).split("-").map(Number);
  if (!sections[game - 1] || !Number.isInteger(ply)) return;
  const viewer = viewerOf((clicked = sections[game - 1]));
  viewer.visit(Math.min(ply, viewer.data.plies));
}
addEventListener("hashchange", followAddress);
followAddress();
document.addEventListener("click", ({ target }) => (clicked = target.closest(".game") ?? clicked));
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", Escape: "resume", f: "flip" };
document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  const inView = (section) => {
    const { top, bottom } = section.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  event.preventDefault();
  viewerOf([clicked, ...sections].find(inView) ?? clicked).act(KEYS[event.key]);
});
