// Draws one opened case, from what case_view.py wrote.

const PROVENANCE = {
  fabricated: "Nothing like this is in the chunks or the corpus.",
  not_retrieved: "This is in the corpus, but in no retrieved chunk.",
  placeholder: "This stands in for a quote.",
  highlight: "The app copied this from the source; the model did not write it.",
};
const ATTRIBUTION = { correct: "right source", wrong: "wrong source", unknown: "no such source" };

const aside = (...children) => el("p.aside", children);
const more = (number, noun) => number && aside(`${counted(number, `more ${noun}`)} in the JSON report.`);
const line = (status, ...children) => el("li", badge(status), el("div", children));
const pieces = (list) => list.map(([text, kind]) => (kind ? el(`mark.${kind}`, text) : text));
const passage = (...children) => el("div.text", { dir: "auto" }, children);

function checksView({ checks = [] }) {
  const quiet = checks.filter((check) => ["pass", "n/a"].includes(check.status) && !check.change);
  const passed = quiet.filter((check) => check.status === "pass").map((check) => check.name);
  const idle = quiet.length - passed.length;
  const summary = [passed.length && `Passed: ${passed.join(", ")}. `, idle && `${idle} with nothing to check.`];
  const row = (check) =>
    line(
      check.status,
      el("b", check.name),
      check.reason,
      check.warns && check.status !== "pass" && badge("skipped", "only warns"),
      check.change && badge(check.change, check.change.replace("_", " ") + (check.before ? `, was ${check.before}` : "")),
      check.detail && el("pre", check.detail),
    );
  return checks.length && [
    el("h3", "Checks"),
    el("ul.lines.checks", checks.filter((check) => !quiet.includes(check)).map(row)),
    quiet.length && el("details.aside", el("summary", summary), el("ul.lines", quiet.map(row))),
  ];
}

function answerView({ answer, stance, claims = [], moreClaims, expected = [] }) {
  const claim = ([status, text, reason]) => line(status, el("bdi", text), el("small", reason));
  return (answer || expected.length) && [
    el("h3", "Answer", stance && stance !== "answered" && badge("skipped", stance.replace("_", " "))),
    answer ? passage(pieces(answer)) : aside("The target gave no answer."),
    expected.length && el("dl.pairs", expected.map(([name, value]) => [el("dt", name), el("dd", el("bdi", value))])),
    claims.length && el("ul.lines.claims", { "aria-label": "Claims" }, claims.map(claim)),
    more(moreClaims, "claim"),
  ];
}

function citationView({ quote, doc, chunk, provenance, attribution, source, diff, claim, support }) {
  const [before, text, after, where] = source ?? [];
  const word = ([words, kind], at) => [at && " ", kind === "same" ? words : el(kind === "added" ? "ins" : "del", words)];
  const lead = ["altered", "fabricated"].includes(provenance) ? "If the quote were real, for: " : "Cited for: ";
  const inSource = (middle) => passage(el("span.around", before), middle, el("span.around", after));
  return el(
    "div.citation",
    el(
      "p.heading",
      provenance !== "n/a" && badge(provenance),
      ATTRIBUTION[attribution] && badge(attribution, ATTRIBUTION[attribution]),
      (doc || chunk) && el("span", "cites ", el("code", [chunk && `[${chunk}] `, doc])),
      where && el("span", diff ? "nearest " : "found at ", el("code", where)),
    ),
    quote && (provenance !== "exact" || !source) && passage(quote),
    source && inSource(diff ? diff.map(word) : el("mark", text)),
    diff && aside("Above, the quote; below, the source with ", el("del", "its words"), " and ", el("ins", "the quote's"), "."),
    PROVENANCE[provenance] && aside(PROVENANCE[provenance]),
    support && el("ul.lines", line(support[0], el("span.soft", lead), el("bdi", claim), el("small", support[1]))),
  );
}

function citationsView({ citations, moreCitations }) {
  return citations && [el("h3", "Citations"), citations.map(citationView), more(moreCitations, "citation")];
}

function anchorView(anchor, k) {
  const shape = (name, [left, width]) => el(`i.${name}`, { style: `left:${left}%;width:${width}%` });
  const lane = (label, inside, note) =>
    el("div.lane", el("span", label), el("div.track", { "aria-hidden": true }, shape("band", anchor.band), inside), el("span", note));
  const bar = ({ rank, box, over, before, note }) =>
    lane(
      `#${rank}`,
      box
        ? shape(`box.${over ? "over" : ""}.${rank > k ? "low" : ""}`, box)
        : el(`span.far.${before ? "before" : ""}`, before ? "←" : "→"),
      rank > k ? `${note}, below k` : note,
    );
  return el(
    "div.anchor",
    el(
      "p.heading",
      anchor.miss ? badge("fail", anchor.miss) : badge("pass", `hit at rank ${anchor.rank}`),
      el("code", anchor.where),
      el("span", `the top ${k} cover ${Math.floor(100 * anchor.coverage)}%`),
    ),
    anchor.bars.length && el("div.lanes", lane("anchor", shape("box.own", anchor.band)), anchor.bars.map(bar)),
    passage(pieces(anchor.text)),
    !anchor.bars.length && aside(`None of the top ${k} chunks was found near it.`),
  );
}

async function chunkView(chunk) {
  const text = await fromShelf("texts", chunk.text);
  const whole = text.map(([piece]) => piece).join("");
  return el(
    `details.chunk.${chunk.over ? "over" : ""}`,
    el(
      "summary",
      el("b", `#${chunk.rank}`),
      chunk.where && el("code", chunk.where),
      chunk.foreign && badge("unsure", "not in the corpus"),
      el("span.snippet", { dir: "auto" }, whole.slice(0, 200)),
      chunk.score && el("span.soft", { title: "The target's score" }, chunk.score),
    ),
    passage(pieces(text)),
  );
}

async function retrievalView({ exposed, anchors, chunks = [], moreChunks, k }) {
  if (!exposed) return null;
  const rows = await Promise.all(chunks.map(chunkView));
  const cut = k ? chunks.findIndex((chunk) => chunk.rank > k) : -1;
  if (cut >= 0) rows.splice(cut, 0, el("p.cut", `Below the top ${k}`));
  return [
    anchors && [el("h3", anchors.length > 1 ? "Anchors" : "Anchor"), anchors.map((anchor) => anchorView(anchor, k))],
    el("h3", "Retrieved chunks"),
    rows.length ? rows : aside("The target retrieved nothing."),
    more(moreChunks, "chunk"),
  ];
}

async function caseView(id, number) {
  const data = await fromShelf("cases", number);
  const link = el("a", { href: `#${new URLSearchParams({ case: id })}` }, "link to this case");
  const columns = [[checksView(data), answerView(data), citationsView(data)], [await retrievalView(data)]];
  return el(
    "div",
    el("p.facts", (data.facts ?? []).map((fact) => el("span", fact)), el("span", link)),
    (data.question.length > 90 || data.question.includes("\n")) && [el("h3", "Question"), passage(data.question)],
    data.problem && el("p.notice", data.problem),
    el("div.columns", columns.filter((parts) => parts.some(Boolean)).map((parts) => el("div", parts))),
  );
}
