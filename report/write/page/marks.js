// Marks conditions in lines of source. A range is [line, column, end line, end column]; columns
// count characters from 1, and the end is just past the last one.

function conditionMarks(decision, number) {
  return decision.conditions.map((condition, index) => {
    const lacks = (state, letter) =>
      state === condition.state && state !== "covered" ? letter : "";
    const lacking = report.marksPairs
      ? ""
      : lacks(condition.when[1], "T") + lacks(condition.when[0], "F");
    const values = {T: " when true", F: " when false", TF: " when true and when false", "": ""};
    return {
      range: condition.range,
      state: condition.state,
      badge: report.labels[index] + SIGNS[condition.state] + lacking,
      title: `${condition.text}: ${condition.state}${values[lacking]}`,
      choice: {decision: number},
      leads: index === 0,
    };
  });
}

function unmeasuredMark(entry) {
  const state = stateOf(entry.tally);
  return {
    range: entry.range,
    state,
    badge: `?${SIGNS[state]}`,
    leads: true,
    title: `unmeasured: ${entry.reason}`,
    choice: {unmeasured: entry},
  };
}

function marksByLine(marks) {
  const byLine = new Map();
  for (const mark of marks) {
    for (let line = mark.range[0]; line <= mark.range[2]; ++line) {
      if (!byLine.has(line)) byLine.set(line, []);
      byLine.get(line).push(mark);
    }
  }
  return byLine;
}

// With `choose`, badges are buttons. Only a decision's first is a tab stop.
function badge(mark, choose) {
  const attributes = {"data-text": mark.badge, title: mark.title, "aria-label": mark.title};
  if (!choose) return element(`span.badge.${mark.state}`, {...attributes, role: "img"});
  return element(`button.badge.${mark.state}`, {
    ...attributes,
    tabindex: mark.leads ? 0 : -1,
    click: () => choose(mark),
  });
}

// Where marks overlap, the innermost shows, and of equal ones the worst.
function markedText(text, line, marks = [], choose) {
  if (!marks.length) return element("span.text", text);
  const characters = [...text];
  const indent = Math.max(
    0,
    characters.findIndex((character) => character.trim()),
  );
  const severity = (span) => STATES.indexOf(span.mark.state);
  const spans = marks.map((mark) => ({
    mark,
    begin: mark.range[0] === line ? mark.range[1] - 1 : indent,
    end: Math.min(characters.length, mark.range[2] === line ? mark.range[3] - 1 : Infinity),
  }));
  const cuts = [
    ...new Set([0, characters.length, ...spans.flatMap((span) => [span.begin, span.end])]),
  ];
  cuts.sort((a, b) => a - b);

  return element(
    "span.text",
    cuts.slice(1).map((end, index) => {
      const begin = cuts[index];
      const piece = characters.slice(begin, end).join("");
      const [inner] = spans
        .filter((span) => span.begin <= begin && end <= span.end)
        .sort((a, b) => a.end - a.begin - (b.end - b.begin) || severity(b) - severity(a));
      const click = inner && choose && (() => choose(inner.mark));
      return [
        inner
          ? element(`span.mark.${inner.mark.state}`, {title: inner.mark.title, click}, piece)
          : piece,
        spans
          .filter((span) => span.end === end && span.mark.range[2] === line)
          .map((span) => badge(span.mark, choose)),
      ];
    }),
  );
}

function legend() {
  const sample = (state, text, sign) =>
    element(
      "span.nowrap",
      element(`span.mark.${state}`, text),
      element(`span.badge.${state}`, {"data-text": sign}),
    );
  return element(
    "span.toolbar.faint",
    `Marks show ${report.marksTitle}:`,
    sample("covered", "covered", "A✓"),
    sample("justified", "justified", "A§"),
    report.marksPairs ? sample("open", "open", "A✗") : sample("open", "open when true", "A✗T"),
    sample("open", "unmeasured", "?✗"),
  );
}
