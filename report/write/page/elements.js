// Building blocks. Text reaches the page only as text nodes and attribute values, never as markup.

const report = JSON.parse(document.getElementById("report").textContent);
const SIGNS = {covered: "✓", justified: "§", open: "✗"};
const STATES = Object.keys(SIGNS); // from best to worst, as in a tally

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

// element("td.number", {title: "x"}, child, ...). The attributes may be left out.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  return filled(node, children[0]?.constructor === Object ? children.shift() : {}, children);
}

// A sentence with source text between backquotes.
function sentence(text) {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return [text];
  return parts.map((part, index) => (index % 2 ? element("code", part) : part));
}

function bullets(title, items) {
  if (!items?.length) return null;
  return [
    element("h4", title),
    element(
      "ul",
      items.map((item) => element("li", item)),
    ),
  ];
}

// A heading that starts with # stands over numbers.
function table(headings, rows) {
  const cell = (tag, column, content) =>
    element(headings[column].startsWith("#") ? `${tag}.number` : tag, content);
  return element(
    "table",
    element(
      "thead",
      element(
        "tr",
        headings.map((text, at) => cell("th", at, text.replace("#", ""))),
      ),
    ),
    element(
      "tbody",
      rows.map((row) =>
        element(
          "tr",
          row.map((content, at) => cell("td", at, content)),
        ),
      ),
    ),
  );
}

const count = (number) => number.toLocaleString("en-US");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const status = (state, text = state) => element(`span.status.${state}`, `${SIGNS[state]} ${text}`);

// A tally is [covered, justified, open].
const totalOf = ([covered, justified, open]) => covered + justified + open;
const stateOf = ([, justified, open]) => (open ? "open" : justified ? "justified" : "covered");

function score(tally) {
  const justified = tally[1] ? ` +${tally[1]}${SIGNS.justified}` : "";
  return status(stateOf(tally), `${tally[0]}/${totalOf(tally)}${justified}`);
}

function bar(tally) {
  return element(
    "span.bar",
    {"aria-hidden": "true"},
    STATES.map((state, index) => element(`span.${state}`, {style: `flex: ${tally[index]}`})),
  );
}

const fileNumbers = new Map(report.files.map((file, number) => [file.path, number]));

function placeLink(path, line, decision) {
  const text = line ? `${path}:${line}` : path;
  if (!fileNumbers.has(path)) return text;
  const query = new URLSearchParams({path, ...(line && {line}), ...(decision >= 0 && {decision})});
  return element("a", {href: `#source?${query}`}, text);
}

// Each file's text and decisions are a script of their own, because a page that was opened from
// the disk may not fetch anything else.
const loading = new Map();

function loadFile(number) {
  if (!loading.has(number)) {
    const request = {};
    request.promise = new Promise((resolve, reject) => {
      request.resolve = resolve;
      const src = `${report.folder}/${number}.js`;
      const error = () =>
        reject(new Error(`Cannot load ${src}. Keep that folder beside this page.`));
      document.head.append(element("script", {src, charset: "utf-8", error}));
    });
    loading.set(number, request);
  }
  return loading.get(number).promise;
}

window.fileLoaded = (number, source, ...decisions) => {
  const lineText = (line) => (source.lines ? source.lines[line - 1] : source.excerpt[line]) ?? "";
  loading
    .get(number)
    .resolve({...report.files[number], ...source, decisions: decisions.flat(), lineText});
};

const failure = (error) => element("p.notice", {role: "alert"}, error.message);
