// SVG with every colour written out, so that a saved frame stands alone.

const WIDTH = 900, MARGIN = 12, FONT = 18;

// Okabe and Ito's colours, which the colour-blind can tell apart, with a violet for their black.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8f7ee6", "#b8a900"];

const theme = () => view.dark ? {ground: "#1a1d21", ink: "#e8eaed", soft: "#b0b8c2", blank: "#2e333a", bad: "#ff8a80"}
                              : {ground: "#ffffff", ink: "#1f2328", soft: "#4d565f", blank: "#e6e9ed", bad: "#b3261e"};

/** @param {{who: number, group: number, item: number, warp: number}} doer @param {number} time */
function colourOf(doer, time) {
  const warps = run.isKernel ? Math.ceil(product(launchAt(time).local) / run.warp) : 0;
  // Each group starts on another colour than the last, whatever its size.
  const byWarp = doer.group * (warps % COLOURS.length === 0 ? warps + 1 : warps) + doer.warp;
  const number = view.colour === "warp" ? byWarp : view.colour === "work-group" ? doer.group : doer.who;
  return COLOURS[number % COLOURS.length];
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) =>
    `M${x.toFixed(1)} ${y.toFixed(1)}h${width.toFixed(1)}v${height}h${(-width).toFixed(1)}z`;

// A picture that grows downwards. `y` is where the next part starts.
class Drawing {
  /** @param {string} title */
  constructor(title) {
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.y = MARGIN;
    /** @type {Map<string, string>} */
    this.outlines = new Map();
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", Drawing.plain(title));
    this.svg.setAttribute("font-family", "Helvetica, Arial, sans-serif");
    this.add("rect", {width: "100%", height: "100%", fill: theme().ground});
  }

  /** XML cannot hold control characters.
   * @param {string} text */
  static plain(text) {
    return text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
  }

  /** @param {string} tag @param {Record<string, string | number>} attributes */
  add(tag, attributes) {
    const element = document.createElementNS(this.svg.namespaceURI, tag);
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
    return this.svg.appendChild(element);
  }

  /** Shapes of one look share an element, since there may be thousands.
   * @param {string} outline @param {Record<string, string | number>} look */
  shape(outline, look) {
    const key = JSON.stringify(look);
    this.outlines.set(key, (this.outlines.get(key) || "") + outline);
  }

  /** Draws the shapes so far, so that what follows lies over them. */
  settle() {
    this.outlines.forEach((d, key) => this.add("path", {d, ...JSON.parse(key)}));
    this.outlines.clear();
  }

  /** @param {number} x @param {number} y @param {string} words
   * @param {Record<string, string | number>} look @param {number} room */
  text(x, y, words, look = {}, room = WIDTH - MARGIN - x) {
    const most = Math.max(Math.floor(room / (0.5 * Number(look["font-size"] || FONT))), 2);
    const letters = [...Drawing.plain(words)];
    this.add("text", {x, y, "font-size": FONT, fill: theme().ink, ...look}).textContent =
        letters.length > most ? letters.slice(0, most - 1).join("") + "…" : letters.join("");
  }

  /** @param {string} words @param {Record<string, string | number>} look */
  line(words, look = {}) {
    const most = Math.floor((WIDTH - 2 * MARGIN) / (0.62 * FONT));
    for (const row of words.match(new RegExp(`\\S.{0,${most}}(?=\\s|$)|\\S+`, "gu")) || []) {
      this.text(MARGIN, this.y + FONT, row, look);
      this.y += FONT + 8;
    }
  }

  /** @param {[string, Record<string, string | number>][]} entries */
  legend(entries) {
    let x = MARGIN;
    for (const [words, look] of entries) {
      const width = 40 + 8.5 * words.length;
      if (x + width > WIDTH) {
        x = MARGIN;
        this.y += FONT + 6;
      }
      this.shape(box(x, this.y + 4, 16, 16), look);
      this.text(x + 22, this.y + FONT, words, {"font-size": 16, fill: theme().soft}, width);
      x += width;
    }
    this.y += FONT + 16;
  }

  finish() {
    this.settle();
    this.svg.setAttribute("viewBox", `0 0 ${WIDTH} ${Math.ceil(this.y)}`);
    return this.svg;
  }
}

/** @param {?Element} svg @param {string} name */
function saveDrawing(svg, name) {
  const link = document.createElement("a");
  link.download = `${run.subject.replace(/.*\//, "").replace(/\W+/g, "-")}-${name}.svg`;
  link.href = "data:image/svg+xml," + encodeURIComponent(svg ? new XMLSerializer().serializeToString(svg) : "");
  link.click();
}
