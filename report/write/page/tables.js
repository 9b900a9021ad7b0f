// The views that are plain tables.

function section(title, headings, rows, whenEmpty = "None.") {
  return [
    element("h2", title),
    rows.length ? table(headings, rows) : element("p.faint", whenEmpty),
  ];
}

const TALLY_HEADINGS = ["", "#Reached", "#Covered", "#Justified", "#Open", "#Total"];

function tallyCells({tally, percent}) {
  return [bar(tally), percent, ...tally.map(count), count(totalOf(tally))];
}

function filesView() {
  const ratio = (pair) =>
    pair ? `${count(pair[0])}/${count(pair[1])}` : element("span.faint", "absent");
  return [
    section(
      "Criteria",
      ["Criterion", ...TALLY_HEADINGS],
      report.totals.map((total) => [total.title, ...tallyCells(total)]),
    ),
    section(
      `Files: ${report.total.title}`,
      ["File", ...TALLY_HEADINGS, "#Lines", "#Branches", "#Functions"],
      report.files.map((file) => [
        [
          placeLink(file.path),
          file.source !== "current" && element("b", ` (${file.source})`),
          file.optimised && element("b", " (measured as optimised)"),
        ],
        ...tallyCells(file),
        ratio(file.lineCounts),
        ratio(file.branchCounts),
        ratio(file.functionCounts),
      ]),
    ),
  ];
}

function justificationsView() {
  const states = {applied: "justified", stale: "open", covered: "covered"};
  const names = {applied: "applied", stale: "stale", covered: "covered after all"};
  return section(
    "Justifications",
    ["State", "Decision", "About", "Kind", "Reason", "Written at"],
    report.justifications.map((entry) => [
      [
        status(states[entry.state], names[entry.state]),
        element("div.faint", sentence(entry.remark)),
      ],
      [placeLink(entry.file, entry.decisionLine), element("div", element("code", entry.text))],
      entry.subject,
      element("span.nowrap", entry.kind),
      entry.reason,
      placeLink(entry.origin, entry.line),
    ]),
  );
}

function leftOutView() {
  return [
    section(
      "Unmeasured: counted as open until justified",
      ["Where", "Text", "Reason", "#Covered"],
      report.unmeasured.map((entry) => [
        placeLink(entry.file, entry.range[0]),
        element("code", entry.text),
        sentence(entry.reason),
        score(entry.tally),
      ]),
    ),
    section(
      "Excluded decisions: not counted",
      ["Where", "Text", "Marker"],
      report.excluded.map((entry) => [
        placeLink(entry.file, entry.line),
        element("code", entry.text),
        entry.marker,
      ]),
    ),
    section(
      "Excluded lines",
      ["From", "#To line", "Marker"],
      report.exclusions.map((entry) => [
        placeLink(entry.file, entry.first),
        entry.last,
        entry.marker,
      ]),
    ),
  ];
}

function changesView() {
  return section(
    report.changes.summary,
    ["Change", "Where", "Decision", `#${report.units}`],
    report.changes.list.map((change) => [
      change.kind,
      change.kind === "removed"
        ? `${change.file}:${change.line}`
        : placeLink(change.file, change.line),
      element("code", change.text),
      change.units,
    ]),
    "Nothing changed.",
  );
}

function buildView() {
  return [
    section(
      "Report",
      ["Criterion", "Root", "Written by"],
      [[report.total.title, element("code", report.root), report.writer]],
    ),
    section(
      "Builds",
      ["Compiler", "Target", "Language", "Flags", "Mode", "Units"],
      report.builds.map((build) => [
        build.compiler,
        build.target,
        build.language,
        element("code", build.flags),
        build.mode,
        build.units.join(", "),
      ]),
    ),
    section(
      "Sources",
      ["File", "MD5 when compiled", "Now"],
      report.files.map((file) => [
        placeLink(file.path),
        element("code", file.md5 || "unknown"),
        file.source,
      ]),
    ),
  ];
}
