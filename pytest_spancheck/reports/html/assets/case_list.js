// Filters and searches the cases. Only a page of rows is in the document, and the filters are in the URL.

const PAGE = 50;
const form = document.getElementById("filters");
const [list, count, clear, showMore] = ["rows", "count", "clear", "more"].map((id) => document.getElementById(id));
const rows = index.rows.map(([id, question, archetype, note, searched, tags, states, views, first]) => ({
  id, question, archetype, note, searched, tags, states, views, first,
}));
let matching = rows;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = (row) => (row.folded ??= fold([row.id, row.question, row.archetype, row.note, row.searched].join("\n")));

function stateBadge(state, at) {
  if (!index.variants.length) return badge(state);
  const sign = { passed: "✓", failed: "✗" }[state] ?? "?";
  const node = badge(state, `${index.variants[at].split(" ")[0]} ${sign}`);
  node.title = node.ariaLabel = `${index.variants[at]}: ${state.replace("_", " ")}`;
  node.role = "img";
  return node;
}

function rowView(row) {
  const node = el(
    "details.case",
    { "data-case": row.id },
    el(
      "summary",
      el("span.states", row.states.map(stateBadge)),
      el("span.what", el("span.question", { dir: "auto" }, row.question), el("span.note", row.note)),
      el("span.names", el("code", row.id), el("span", row.archetype)),
    ),
  );
  return opening(node, row);
}

/** Makes a row draw its case when it is first opened. */
function opening(node, row) {
  const body = el("div");
  const tabs = index.variants.map((name, at) => {
    const tab = el("button", { type: "button" }, name, badge(row.states[at]));
    tab.addEventListener("click", () => show(at));
    return tab;
  });
  async function show(at) {
    tabs.forEach((tab, other) => tab.setAttribute("aria-pressed", other === at));
    const view = await caseView(row.id, row.views[at]).catch((error) => el("p.notice", `This case cannot be shown: ${error}`));
    if (!tabs.length || tabs[at].ariaPressed === "true") body.replaceChildren(view);
  }
  function draw() {
    node.append(el("div.view", tabs.length && el("div.tabs", { role: "group", "aria-label": "Variant" }, tabs), body));
    show(row.first);
  }
  node.addEventListener("toggle", draw, { once: true });
  return node;
}

function addPage() {
  const added = matching.slice(list.children.length, list.children.length + PAGE).map(rowView);
  list.append(...added);
  const left = matching.length - list.children.length;
  showMore.hidden = !left;
  showMore.textContent = `Show ${Math.min(left, PAGE)} more`;
  return added;
}

function apply(wanted) {
  const words = fold(wanted.get("q") ?? "").split(/\s+/).filter(Boolean);
  const only = wanted.get("case");
  const tags = [...form.querySelectorAll("select")]
    .filter((select) => wanted.get(select.name))
    .map((select) => index.tags.findIndex(([name, value]) => name === select.name && value === wanted.get(name)));
  matching = rows.filter(
    (row) =>
      (!only || row.id === only) &&
      tags.every((tag) => row.tags.includes(tag)) &&
      words.every((word) => searchable(row).includes(word)),
  );
  list.replaceChildren();
  const [first] = addPage();
  if (only && first) first.open = true;
  clear.hidden = !(only || tags.length || words.length);
  count.textContent = (clear.hidden ? "" : `${matching.length.toLocaleString("en")} of `) + counted(rows.length, "case");
}

function followForm() {
  const wanted = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  apply(wanted);
  history.replaceState(null, "", `#${wanted.toString() || "cases"}`);
}

/** A link such as `#miss=split` sets the filters. One such as `#charts` leaves them. */
function followLink(hash) {
  if (!hash.includes("=")) return false;
  const wanted = new URLSearchParams(hash.slice(1));
  for (const field of form.elements) field.value = wanted.get(field.name) ?? "";
  apply(wanted);
  const title = document.getElementById("cases-title");
  title.scrollIntoView();
  title.focus();
  return true;
}

form.addEventListener("input", followForm);
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", () => {
  form.reset();
  followForm();
  form.elements.q.focus();
});
showMore.addEventListener("click", () => addPage()[0].firstChild.focus());
addEventListener("hashchange", () => followLink(location.hash));
addEventListener("click", (event) => {
  if (event.target.closest("a")?.hash === location.hash) followLink(location.hash); // no hashchange comes
});
for (const node of document.querySelectorAll("details.case")) {
  opening(node, rows.find((row) => row.id === node.dataset.case));
}
form.hidden = false;
if (!followLink(location.hash)) apply(new URLSearchParams());
