// The opening view: decisions ranked by what a new test gains.

const ROWS_PER_PAGE = 100;

class GapsView {
  constructor() {
    this.decisions = report.ranked.map(
      ([file, number, line, name, text, headline, tally, tests, gain]) => ({
        file,
        number,
        line,
        name,
        text,
        headline,
        tally,
        tests,
        gain,
      }),
    );
    this.state = element(
      "select",
      {change: () => this.refresh()},
      ["open", "justified", "covered", "all"].map((state) => element("option", state)),
    );
    this.search = element("input", {
      type: "search",
      placeholder: "File, function or text",
      "aria-label": "Filter by file, function or text",
      input: () => this.refresh(),
    });
    this.summary = element("span", {role: "status"});
    this.list = element("div");
    this.more = element("button", {click: () => this.extend(ROWS_PER_PAGE * 5)}, "Show more");
    this.refresh();
  }

  content() {
    const unmeasured = report.unmeasured.filter((entry) => stateOf(entry.tally) === "open").length;
    return [
      element(
        "div.toolbar",
        this.summary,
        unmeasured > 0 && element("a", {href: "#left-out"}, `and ${count(unmeasured)} unmeasured`),
        element(
          "span.controls.end",
          element("label", "Show ", this.state),
          " ",
          this.search,
          " ",
          element("button", {click: () => this.expandAll()}, "Expand all"),
        ),
      ),
      element(
        "div.ranked-head",
        element("span"),
        element("span", "Where"),
        element("span", "Finding"),
        element("span.number", "Covered"),
        element("span.number", "Gain"),
      ),
      this.list,
      element("p.controls", this.more),
      element("p.faint", `Note: ${report.caveat}.`),
    ];
  }

  refresh() {
    const [state, words] = [this.state.value, this.search.value.toLowerCase()];
    this.matching = this.decisions.filter(
      (decision) =>
        (state === "all" || state === stateOf(decision.tally)) &&
        `${report.files[decision.file].path}:${decision.line} ${decision.name} ${decision.text}`
          .toLowerCase()
          .includes(words),
    );
    const kind = state === "all" ? "decision" : `${state} decision`;
    const ranking =
      state === "open" && this.matching.length > 1
        ? `, by ${report.units} gained per added test`
        : "";
    this.summary.textContent = plural(this.matching.length, kind) + ranking;
    this.list.replaceChildren();
    this.extend(ROWS_PER_PAGE);
  }

  extend(rows) {
    const first = this.list.children.length;
    filled(
      this.list,
      {},
      this.matching.slice(first, first + rows).map((decision) => this.row(decision)),
    );
    this.more.hidden = first + rows >= this.matching.length;
  }

  row(decision) {
    const fill = () =>
      loadFile(decision.file)
        .then((file) => decisionCard(file, decision.number))
        .catch(failure)
        .then((card) => row.children.length === 1 && row.append(card));
    const row = element(
      "details.ranked",
      {toggle: fill},
      element(
        "summary",
        element(
          "span",
          placeLink(report.files[decision.file].path, decision.line, decision.number),
          element("div.faint", decision.name),
        ),
        element(
          "span.what",
          element("span", sentence(decision.headline)),
          !decision.headline.includes(decision.text.slice(0, 40)) &&
            element("code.faint", decision.text),
        ),
        element("span.number", score(decision.tally)),
        element(
          "span.number",
          decision.tests > 0 && `+${decision.gain} from ${plural(decision.tests, "test")}`,
        ),
      ),
    );
    return row;
  }

  expandAll() {
    for (const row of this.list.children) row.open = true;
  }

  beforePrint() {
    this.extend(Infinity);
  }
}
