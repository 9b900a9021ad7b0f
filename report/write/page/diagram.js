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

// `trace` highlights one vector's path.
function drawDiagram(decision) {
  const [step, radius, middle, rise] = [66, 13, 62, 42];
  const size = decision.conditions.length;
  const x = (condition) => radius + 2 + condition * step;
  const resultY = (result) => middle + (result === RESULT_TRUE ? -rise : rise);
  const taken = new Set(decision.vectors.flatMap((vector) => edgesOf(vector.values)));
  const edges = new Map();

  decision.conditions.forEach((condition, from) => {
    condition.next.forEach((to, isTrue) => {
      const [startX, endX] = [x(from), to < 0 ? x(size) - 8 : x(to)];
      const endY = to < 0 ? resultY(to) : middle;
      const height = (isTrue ? -1 : 1) * Math.min(100, 34 + 16 * (to - from));
      const bendX = to < 0 ? startX + 16 : (startX + endX) / 2;
      const bendY = to < 0 ? endY : to === from + 1 ? middle : middle + height;
      const t = Math.min(0.5, 0.36 * Math.sqrt((2 * step) / (endX - startX)));
      const along = (start, bend, end) =>
        (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t * t * end;
      const letter = isTrue ? "T" : "F";
      edges.set(
        from + letter,
        shape(
          "g",
          {class: taken.has(from + letter) ? "edge" : "edge untaken"},
          shape("path", {d: `M${startX} ${middle}Q${bendX} ${bendY} ${endX} ${endY}`}),
          shape("text", {x: along(startX, bendX, endX), y: along(middle, bendY, endY)}, letter),
        ),
      );
    });
  });

  const conditions = decision.conditions.map((condition, index) =>
    shape(
      "g",
      {},
      shape("title", {}, condition.text),
      shape("circle", {class: "node", cx: x(index), cy: middle, r: radius}),
      shape("text", {x: x(index), y: middle}, report.labels[index]),
    ),
  );
  const results = [RESULT_TRUE, RESULT_FALSE].map((result) => [
    shape("rect", {
      class: "node",
      x: x(size) - 8,
      y: resultY(result) - 11,
      width: 50,
      height: 22,
      rx: 3,
    }),
    shape("text", {x: x(size) + 17, y: resultY(result)}, String(result === RESULT_TRUE)),
  ]);

  const [width, height] = [x(size) + 44, 2 * middle];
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
    conditions,
    results,
  );

  const trace = (values) => {
    const path = new Set(edgesOf(values));
    for (const [name, edge] of edges) edge.classList.toggle("traced", path.has(name));
  };
  return {svg, trace};
}
