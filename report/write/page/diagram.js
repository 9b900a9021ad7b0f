// Draws a decision's diagram. Conditions run from left to right; a true edge that skips some
// arches over them, and a false edge under them.

const RESULT_FALSE = -1;
const RESULT_TRUE = -2;

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// The edges that a vector takes, each as its condition's index and value: "2T".
function edgesOf(values) {
  return [...values].flatMap((value, condition) => (value === "-" ? [] : [condition + value]));
}

// In pixels.
const NODE_STEP = 66;
const NODE_RADIUS = 13;
const NODE_Y = 62;
const RESULT_RISE = 42;

const nodeX = (condition) => NODE_RADIUS + 2 + condition * NODE_STEP;
const resultX = (size) => nodeX(size) - 8;
const resultY = (result) => NODE_Y + (result === RESULT_TRUE ? -RESULT_RISE : RESULT_RISE);

// A quadratic curve, with its letter near the start however long it is.
function edgeShapes(from, to, letter, size) {
  const start = {x: nodeX(from), y: NODE_Y};
  const end = to < 0 ? {x: resultX(size), y: resultY(to)} : {x: nodeX(to), y: NODE_Y};
  const arch = to === from + 1 ? 0 : Math.min(100, 34 + 16 * (to - from));
  const bend =
    to < 0
      ? {x: start.x + 16, y: end.y}
      : {x: (start.x + end.x) / 2, y: NODE_Y + (letter === "T" ? -arch : arch)};
  const share = Math.min(0.5, 0.36 * Math.sqrt((2 * NODE_STEP) / (end.x - start.x)));
  const along = (axis) =>
    (1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * end[axis];
  return [
    shape("path", {d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`}),
    shape("text", {x: along("x"), y: along("y")}, letter),
  ];
}

function conditionShape(condition, index) {
  return shape(
    "g",
    {},
    shape("title", {}, condition.text),
    shape("circle", {class: "node", cx: nodeX(index), cy: NODE_Y, r: NODE_RADIUS}),
    shape("text", {x: nodeX(index), y: NODE_Y}, report.labels[index]),
  );
}

function resultShapes(result, size) {
  const [x, y] = [resultX(size), resultY(result)];
  return [
    shape("rect", {class: "node", x, y: y - 11, width: 50, height: 22, rx: 3}),
    shape("text", {x: x + 25, y}, String(result === RESULT_TRUE)),
  ];
}

// `trace` highlights one vector's path.
function drawDiagram(decision) {
  const size = decision.conditions.length;
  const taken = new Set(decision.vectors.flatMap((vector) => edgesOf(vector.values)));
  const edges = new Map();
  decision.conditions.forEach((condition, from) => {
    condition.next.forEach((to, value) => {
      const letter = "FT"[value];
      const style = taken.has(from + letter) ? "edge" : "edge untaken";
      edges.set(from + letter, shape("g", {class: style}, edgeShapes(from, to, letter, size)));
    });
  });

  const [width, height] = [nodeX(size) + 44, 2 * NODE_Y];
  const svg = shape(
    "svg",
    {
      class: "diagram",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `Diagram of the decision: ${taken.size} of its ${edges.size} edges were taken`,
    },
    [...edges.values()],
    decision.conditions.map(conditionShape),
    [RESULT_TRUE, RESULT_FALSE].map((result) => resultShapes(result, size)),
  );

  const trace = (values) => {
    const path = new Set(edgesOf(values));
    for (const [name, edge] of edges) edge.classList.toggle("traced", path.has(name));
  };
  return {svg, trace};
}
