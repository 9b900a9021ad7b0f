// The header, and the view that the address names.

const plainView = (content) => () => ({content});
let gapsView; // kept, so that going back finds the list as it was
let currentView;

const TABS = [
  ["gaps", "Gaps", () => (gapsView ??= new GapsView())],
  ["files", `Files (${count(report.files.length)})`, plainView(filesView)],
  [
    "justifications",
    `Justifications (${count(report.justifications.length)})`,
    plainView(justificationsView),
  ],
  [
    "left-out",
    `Unmeasured and excluded (${count(report.unmeasured.length + report.excluded.length)})`,
    plainView(leftOutView),
  ],
  report.changes && ["changes", "Changes", plainView(changesView)],
  ["build", "Build", plainView(buildView)],
].filter(Boolean);

function showHeader() {
  const theme = document.documentElement.classList;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = () => theme.toggle("dark", prefersDark.matches);
  prefersDark.onchange();
  const {title, tally, percent} = report.total;
  filled(document.getElementById("header"), {}, [
    element(
      "div.toolbar",
      element("h1", `${report.name}: ${title}`),
      element("span.score", percent),
      tally[1] > 0 && element("span.faint", "with justified"),
      bar(tally),
      STATES.map((state, index) => status(state, `${count(tally[index])} ${state}`)),
      element("span.faint", `of ${count(totalOf(tally))} ${report.units}`),
    ),
    report.notices.length > 0 &&
      element(
        "div.notice",
        report.notices.map((notice) => element("div", `Note: ${notice}.`)),
      ),
    element(
      "nav",
      TABS.map(([name, text]) => element("a", {href: `#${name}`}, text)),
      element("button", {id: "theme", click: () => theme.toggle("dark")}, "Light / dark"),
    ),
  ]);
}

async function showView() {
  const address = location.hash;
  const [name, query] = address.slice(1).split("?");
  const place = new URLSearchParams(query);
  const isSource = name === "source" && fileNumbers.has(place.get("path"));
  const [tab, , makeView] = TABS.find(([one]) => one === (isSource ? "files" : name)) ?? TABS[0];
  const view = !isSource
    ? makeView()
    : await loadFile(fileNumbers.get(place.get("path"))).then(
        (file) => new SourceView(file),
        (error) => ({content: () => failure(error)}),
      );
  if (address !== location.hash) return;

  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  const main = document.getElementById("main");
  main.replaceChildren();
  filled(main, {}, [view.content()]);
  view.open?.(Number(place.get("line")), Number(place.get("decision") ?? NaN));
  if (currentView) main.focus({preventScroll: true});
  currentView = view;
}

addEventListener("hashchange", showView);
addEventListener("beforeprint", () => currentView?.beforePrint?.());
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"))
    return;
  currentView?.key?.(event.key);
});
showHeader();
showView();
