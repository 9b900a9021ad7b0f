// All that is known of one decision.

// Of those that ran, and of those to add. A browser takes minutes over thousands of long ones.
const VECTORS_AT_FIRST = 64;

function excerpt(file, decision) {
  const marks = marksByLine(conditionMarks(decision));
  const rows = [];
  for (let line = decision.range[0]; line <= decision.range[2]; ++line) {
    rows.push(
      element(
        "div.row",
        element("span.gutter", line),
        markedText(decision.excerpt?.[line] ?? file.lineText(line), line, marks.get(line)),
      ),
    );
  }
  return element("div.code", rows);
}

function pairCell(decision, condition) {
  if (!condition.pair) return element("span.faint", "none");
  const named = condition.pair.map((index) => {
    const tests = decision.vectors[index].tests;
    return `#${index + 1}${tests ? ` (${tests.join(", ")})` : ""}`;
  });
  return [
    named.join(" and "),
    element("span.faint.nowrap", condition.unique ? " unique-cause" : " masking"),
  ];
}

function conditionTable(decision) {
  const outcome = (condition, value) => [
    status(condition.when[value]),
    condition.impossible?.[value] && element("div.faint", "proved impossible"),
  ];
  return table(
    ["", "Condition", "If true", "If false", "Pair"],
    decision.conditions.map((condition, index) => [
      element("b", report.labels[index]),
      [
        element("code", condition.text),
        condition.compiled && element("div.faint", "worded from the compiled test"),
        condition.coupled &&
          element(
            "div.faint",
            `coupled with ${condition.coupled.map((other) => report.labels[other]).join(", ")}`,
          ),
      ],
      outcome(condition, 1),
      outcome(condition, 0),
      pairCell(decision, condition),
    ]),
  );
}

// The first rows, and a button for the others if there are any.
function firstRows(vectors, row, what) {
  const body = element("tbody", vectors.slice(0, VECTORS_AT_FIRST).map(row));
  const showAll = (event) => {
    body.replaceChildren();
    filled(body, {}, vectors.map(row));
    event.target.remove();
  };
  const button =
    vectors.length > VECTORS_AT_FIRST &&
    element("button", {click: showAll}, `Show all ${count(vectors.length)} ${what}`);
  return {body, button};
}

function vectorTable(decision, trace) {
  const row = (selector, name, vector, words) => {
    const [show, hide] = [() => trace(vector.values), () => trace("")];
    return element(
      selector,
      {tabindex: 0, mouseenter: show, focus: show, mouseleave: hide, blur: hide},
      element("td.nowrap", name),
      [...vector.values].map((value) => element("td.value", value)),
      element("td", String(vector.result)),
      element("td", words),
    );
  };
  const ran = (vector, index) =>
    row("tr", `ran #${index + 1}`, vector, [
      sentence(vector.remark ?? ""),
      vector.tests && element("div.faint", `tests: ${vector.tests.join(", ")}`),
    ]);
  const add = (vector) =>
    row("tr.add", element("b", "add"), vector, [
      sentence(vector.words),
      vector.example && element("div.faint", "for example ", element("code", vector.example)),
    ]);
  const groups = [
    firstRows(decision.vectors, ran, "that ran"),
    firstRows(decision.suggested, add, "to add"),
  ];
  return [
    element(
      "table.vectors",
      element(
        "thead",
        element(
          "tr",
          element("th"),
          decision.conditions.map((condition, index) =>
            element("th.value", {title: condition.text}, report.labels[index]),
          ),
          element("th", "Result"),
          element("th"),
        ),
      ),
      groups.map((group) => group.body),
    ),
    groups.map((group) => group.button),
  ];
}

function gapItem(gap) {
  return [
    status(gap.justified ? "justified" : "open", ""),
    sentence(`${gap.headline}: ${gap.reason}.`),
    gap.gcov && element("span.faint", " ", sentence(gap.gcov)),
    gap.impossible && element("div", element("b", "Proved impossible: "), sentence(gap.impossible)),
  ];
}

function justificationItem(number) {
  const entry = report.justifications[number];
  return [
    element("b", entry.kind),
    ` (${entry.subject}): ${entry.reason} `,
    element("span.faint", `${entry.origin}:${entry.line}`, entry.remark && `; ${entry.remark}`),
  ];
}

function decisionCard(file, number) {
  const decision = file.decisions[number];
  const diagram = drawDiagram(decision);
  return element(
    "section.card",
    element(
      "h3",
      placeLink(file.path, decision.range[0], number),
      decision.function && [" in ", element("code", decision.function)],
      " ",
      score(decision.tally),
    ),
    decision.optimised &&
      element("p.notice", "Measured as optimised: it may differ from the source."),
    decision.excerpt && element("p.notice", "Compiled from another version of this file."),
    decision.warnings?.map((warning) => element("p.notice", sentence(warning))),
    element(decision.excerpt ? "div" : "div.as-in-source", excerpt(file, decision)),
    element(
      "div.columns",
      element(
        "div",
        element("h4", "Conditions"),
        element("div.wide", conditionTable(decision)),
        element("h4", "Diagram (dashed edges were never taken)"),
        element("div.wide", diagram.svg),
      ),
      element(
        "div",
        element("h4", decision.vectors.length ? "Vectors" : "Vectors: it never ran"),
        element("div.wide", vectorTable(decision, diagram.trace)),
      ),
    ),
    bullets("Gaps", decision.gaps.map(gapItem)),
    bullets("Justifications", decision.justifications?.map(justificationItem)),
    bullets("Notes", decision.notes?.map(sentence)),
  );
}

function unmeasuredCard(entry) {
  return element(
    "section.card",
    element("h3", placeLink(entry.file, entry.range[0]), " ", score(entry.tally)),
    element("p", element("code", entry.text), " is unmeasured: ", sentence(entry.reason), "."),
    bullets("Justifications", entry.justifications?.map(justificationItem)),
  );
}
