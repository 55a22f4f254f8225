// Mistakes per 100 characters, assignment by assignment. A hollow dot is not reviewed yet.
import { visible } from "../base/dom.js";
import { language, say } from "../base/words.js";

const LABEL_WIDTH = 64;

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Figures} result */
export const rateOf = ({ rate }) => rate.toFixed(1);

/** @param {AssignmentFacts} assignment */
export function dayOf({ date }) {
  return date ? new Date(`${date}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" }) : say("undated");
}

/**
 * Where things go, as percentages across so that the chart fits any width.
 * @param {number} count
 * @param {number} highest
 * @param {number} top
 * @param {number} bottom
 */
function scale(count, highest, top, bottom) {
  return {
    x: (/** @type {number} */ index) => `${(100 * (index + 0.5)) / count}%`,
    y: (/** @type {number} */ rate) => bottom - ((bottom - top) * rate) / (highest || 1),
  };
}

/**
 * @param {(Figures | null)[]} results
 * @param {ReturnType<typeof scale>} at
 * @param {{ look: string, radius: number, labelled?: boolean }} style
 */
function series(results, { x, y }, { look, radius, labelled }) {
  const dots = results.flatMap((result, index) => (result ? [{ ...result, cx: x(index), cy: y(result.rate) }] : []));
  return svg("g", { class: look },
    ...dots.slice(1).map((to, i) => svg("line", {
      x1: dots[i].cx, y1: dots[i].cy, x2: to.cx, y2: to.cy, class: dots[i].reviewed && to.reviewed ? "" : "unreviewed",
    })),
    ...dots.map(({ cx, cy, reviewed }) => svg("circle", { cx, cy, r: radius, class: reviewed ? "" : "unreviewed" })),
    ...(labelled ? dots.map((dot) => svg("text", { x: dot.cx, y: dot.cy - 10 }, rateOf(dot))) : []));
}

/** @param {(Figures | null)[]} results */
export const highestOf = (results) => results.reduce((most, result) => Math.max(most, result?.rate ?? 0), 0);

/**
 * @param {(Figures | null)[]} results
 * @param {number} highest The same for every student, so that they can be compared.
 */
export function sparkline(results, highest) {
  return svg("svg", { class: "plot", width: 90, height: 30, "aria-hidden": "true" },
    series(results, scale(results.length, highest, 4, 26), { look: "own", radius: 2.5 }));
}

/**
 * @param {Term} term
 * @param {StudentsTerm | undefined} student Drawn over the class's line.
 */
export function chart({ assignments, whole_class: wholeClass }, student) {
  const own = student?.results ?? wholeClass;
  const at = scale(assignments.length, highestOf([...own, ...wholeClass]), 26, 140);
  const spoken = assignments.map((assignment, index) => {
    const result = own[index];
    const figures = result ? `${rateOf(result)}, ${say(result.reviewed ? "reviewed" : "unreviewed")}` : say("noEssay");
    return `${dayOf(assignment)} ${visible(assignment.name)}: ${figures}`;
  });
  const node = svg("svg", { class: "plot", width: "100%", height: 168, role: "img", "aria-label": spoken.join("; ") },
    svg("line", { class: "axis", x1: 0, x2: "100%", y1: at.y(0), y2: at.y(0) }),
    ...(student ? [series(wholeClass, at, { look: "others", radius: 3 })] : []),
    series(own, at, { look: "own", radius: 5, labelled: true }),
    ...assignments.map((assignment, index) =>
      svg("text", { class: "day", x: at.x(index), y: 162 }, svg("title", {}, spoken[index]), dayOf(assignment))));
  node.style.minWidth = `${LABEL_WIDTH * assignments.length}px`;
  return node;
}
