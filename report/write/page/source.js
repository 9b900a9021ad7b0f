// A source file with its conditions marked, beside the card of the chosen decision.

// A long file is drawn a block at a time, as it scrolls into view.
const LINES_PER_BLOCK = 200;
const LINES_DRAWN_AT_ONCE = 4000;

const SOURCE_NOTICES = {
  edited:
    "This file was edited since the build. Only the lines of its decisions are shown, as they were compiled.",
  missing:
    "This file was not found. Only the lines of its decisions are shown, as they were compiled.",
};

class SourceView {
  constructor(file) {
    this.file = file;
    const unmeasured = report.unmeasured.filter((entry) => entry.file === file.path);
    // What was compiled from another version of the file does not fit this text.
    this.marks = marksByLine([
      ...file.decisions.flatMap((decision, number) =>
        decision.excerpt ? [] : conditionMarks(decision, number),
      ),
      ...unmeasured.filter((entry) => !entry.otherVersion).map(unmeasuredMark),
    ]);
    this.gaps = [
      ...file.decisions.map((decision, number) => ({...decision, choice: {decision: number}})),
      ...unmeasured.map((entry) => ({...entry, choice: {unmeasured: entry}})),
    ]
      .filter((gap) => stateOf(gap.tally) === "open")
      .sort((a, b) => a.range[0] - b.range[0]);
    this.hits = file.hits && new Map(file.hits);
    this.exclusions = report.exclusions.filter((exclusion) => exclusion.file === file.path);
    this.shown = file.lines?.map((_, index) => index + 1) ?? Object.keys(file.excerpt).map(Number);
    this.line = 0;
    this.gap = -1; // the chosen one, as an index of `gaps`
    this.panel = element(
      "aside",
      {"aria-live": "polite"},
      element("p.card.faint", "Choose a marked condition, or press n for the next gap."),
    );
    this.printed = element("div.for-print");
    this.layOutBlocks();
  }

  layOutBlocks() {
    this.blocks = [];
    for (let first = 0; first < this.shown.length; first += LINES_PER_BLOCK) {
      const rows = Math.min(LINES_PER_BLOCK, this.shown.length - first);
      this.blocks.push(
        element("div", {"data-first": first, style: `height: calc(${rows} * var(--row))`}),
      );
    }
    this.code = element(
      "div.code",
      {tabindex: 0, role: "region", "aria-label": "Source"},
      this.blocks,
    );
    this.observer = new IntersectionObserver(
      (entries) => {
        for (const entry of entries) if (entry.isIntersecting) this.draw(entry.target);
      },
      {root: this.code, rootMargin: "1000px"},
    );
    for (const block of this.blocks) {
      if (this.shown.length <= LINES_DRAWN_AT_ONCE) this.draw(block);
      else this.observer.observe(block);
    }
  }

  content() {
    const find = element("input", {
      type: "search",
      placeholder: "Text or line number",
      "aria-label": "Find text or a line number",
      keydown: (event) => event.key === "Enter" && this.find(find.value),
    });
    return [
      element(
        "div.toolbar",
        element("b", this.file.path),
        score(this.file.tally),
        this.file.optimised && element("b", "measured as optimised"),
        element(
          "span.controls.end",
          find,
          " ",
          element("button", {click: () => this.stepToGap(-1), title: "Key: p"}, "Previous gap"),
          " ",
          element("button", {click: () => this.stepToGap(1), title: "Key: n"}, "Next gap"),
        ),
      ),
      this.file.source in SOURCE_NOTICES && element("p.notice", SOURCE_NOTICES[this.file.source]),
      element("div.split", this.code, this.panel),
      legend(),
      this.printed,
    ];
  }

  row(line) {
    const hits = this.hits?.get(line);
    const exclusion = this.exclusions.find(({first, last}) => first <= line && line <= last);
    const short = hits < 1e6 ? hits : hits?.toLocaleString("en-US", {notation: "compact"});
    return element(
      `div.row${hits === 0 ? ".unrun" : ""}${exclusion ? ".excluded" : ""}`,
      {id: `line-${line}`, title: exclusion && `Excluded by ${exclusion.marker}`},
      element("span.gutter", line),
      (this.hits || this.exclusions.length > 0) &&
        element("span.gutter.hits", exclusion ? "excl." : hits >= 0 && `${short}×`),
      markedText(this.file.lineText(line), line, this.marks.get(line), (mark) => this.choose(mark)),
    );
  }

  draw(block) {
    if (block.firstChild) return;
    const first = Number(block.dataset.first);
    block.append(...this.shown.slice(first, first + LINES_PER_BLOCK).map((line) => this.row(line)));
    block.removeAttribute("style");
    this.observer.unobserve(block);
  }

  // Goes to the first line shown from `line` on.
  goTo(line, scrolls = true) {
    const index = this.shown.findIndex((shown) => shown >= line);
    if (index < 0) return;
    const block = this.blocks[Math.floor(index / LINES_PER_BLOCK)];
    this.draw(block);
    this.code.querySelector(".current")?.classList.remove("current");
    const row = block.children[index % LINES_PER_BLOCK];
    row.classList.add("current");
    this.line = this.shown[index];
    if (scrolls)
      this.code.scrollTop = row.offsetTop - this.code.offsetTop - this.code.clientHeight / 3;
  }

  choose({range, choice}, scrolls = false) {
    const {decision, unmeasured} = choice;
    this.goTo(range[0], scrolls);
    this.gap = this.gaps.findIndex(
      (gap) => gap.choice.decision === decision && gap.choice.unmeasured === unmeasured,
    );
    this.panel.replaceChildren(
      unmeasured ? unmeasuredCard(unmeasured) : decisionCard(this.file, decision),
    );
    this.panel.scrollTop = 0;
  }

  open(line, decision) {
    const named = this.file.decisions[decision];
    const mark = named ? {range: named.range, choice: {decision}} : this.marks.get(line)?.[0];
    if (mark) this.choose(mark, true);
    else if (line) this.goTo(line);
  }

  stepToGap(direction) {
    const next =
      this.gaps[this.gap]?.range[0] === this.line
        ? this.gaps[this.gap + direction]
        : direction > 0
          ? this.gaps.find((gap) => gap.range[0] >= this.line)
          : this.gaps.findLast((gap) => gap.range[0] < this.line);
    const gap = next ?? this.gaps.at(direction > 0 ? 0 : -1);
    if (gap) this.choose(gap, true);
  }

  find(text) {
    if (/^\d+$/.test(text)) return this.open(Number(text));
    const found = this.shown.filter((line) => this.file.lineText(line).includes(text));
    if (found.length) this.goTo(found.find((line) => line > this.line) ?? found[0]);
  }

  key(key) {
    if (key === "n" || key === "p") this.stepToGap(key === "n" ? 1 : -1);
  }

  beforePrint() {
    for (const block of this.blocks) this.draw(block);
    if (this.printed.firstChild) return;
    filled(
      this.printed,
      {},
      this.file.decisions.map((_, number) => decisionCard(this.file, number)),
    );
  }
}
