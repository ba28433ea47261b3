// The list of cases. Rows are drawn a batch at a time, and a case's body only when it is opened.

const BATCH = 50;
const TONES = { passed: "good", fixed: "good", failed: "bad", regressed: "bad", error: "warn", flaky: "warn" };
const FILTER_ONLY = ["flagged", "changed"];

const tag = (text, tone = "") => element(`span.tag.${tone}`, {}, text);

/** In ragcheck's own sentences, backticks mark names. */
const withCode = (text) => (text ?? "").split(/`([^`]+)`/).map((part, n) => (n % 2 ? element("code", {}, part) : part));

function passagesView(item) {
  const [sources, ranks] = item.retrieval ?? [[], []];
  const move = (index) => {
    if (ranks[index] === null) return tag("new", "new");
    return index < ranks.length && ranks[index] !== index && tag(`was ${ranks[index] + 1}`);
  };
  const cards = item.contexts.map((place, index) => passageCard(place, index, move(index)));
  const lost = sources.flatMap((source, rank) =>
    ranks.includes(rank)
      ? []
      : element("p.lost", {}, tag("no longer retrieved", "bad"), element("bdi", {}, source), `was ${rank + 1}`),
  );
  const notice = data.passagesHidden && "This run hides the passages' text.";
  const view = titled("Passages", notice && element("p.muted", {}, notice), lost, element("div.passages", {}, cards));
  return { view: (cards.length || lost.length) && view, cards };
}

function showEvidence(cards, [index, start, end]) {
  for (const card of cards) {
    const text = card.querySelector(".text");
    const spans = card === cards[index] ? [[start, end]] : [];
    text.replaceChildren(...wrapSpans(text.textContent, spans, (part) => element("mark.evidence", {}, part)));
    card.classList.toggle("current", card === cards[index]);
  }
  cards[index].querySelector("mark").scrollIntoView({ block: "nearest" });
}

function sentenceView(sentence, text, cards) {
  const node = element(sentence.flagged ? "mark.flagged" : "span", {}, text);
  node.title = `${sentence.label}, support ${sentence.support}`;
  node.dataset.label = sentence.label;
  if (data.passagesHidden || !cards[sentence.evidence?.[0]]) return node;
  const onclick = (event) => {
    event.preventDefault();
    showEvidence(cards, sentence.evidence);
  };
  return element("a.sentence", { href: "#evidence", onclick }, node);
}

function answerView({ text = "", sentences = [] }, cards) {
  const placed = sentences.filter((sentence) => sentence.span);
  const statements = sentences.filter((sentence) => !sentence.span);
  const parts = wrapSpans(
    text,
    placed.map((sentence) => sentence.span),
    (part, index) => sentenceView(placed[index], part, cards),
  );
  const answer = text ? element("p.text.answer", { dir: "auto" }, parts) : element("p.muted", {}, "No answer.");
  const hint = answer.querySelector("a") && element("p.hint", {}, "Select a sentence to see its nearest evidence.");
  const items = statements.map((one) => element("li", { dir: "auto" }, sentenceView(one, one.text, cards)));
  return [
    titled("Answer", answer, hint),
    items.length && titled("Statements that the judge checked", element("ul.answer", {}, items)),
  ];
}

function scoreView([name, score, low, before, reason]) {
  const was = before && before !== score && element("small", {}, `${before} → `);
  const value = element("dd", {}, was, element(low ? "b.low" : "b", {}, score));
  const why = reason && element("dd.hint", { dir: "auto" }, reason);
  return element("div", {}, element("dt", {}, element("bdi", {}, name)), value, why);
}

function caseBody(item) {
  const { view, cards } = passagesView(item);
  const piece = ([kind, text]) => element({ same: "span", removed: "del", added: "ins" }[kind], {}, text);
  const check = ([name, passed, reason]) => prose(tag(name, passed ? "good" : "bad"), " ", passed ? "passed" : withCode(reason));
  const call = ([name, values]) => element("pre", {}, `${name}(${values === "null" ? "" : values})`);
  const remarks = [item.moved, item.samples && `Run ${item.samples} times`, item.origin].filter(Boolean);
  return element(
    "div.body",
    {},
    item.faults && element("ul.faults", {}, item.faults.map((fault) => element("li.text", { dir: "auto" }, withCode(fault)))),
    element(
      "div",
      {},
      answerView(item, cards),
      item.raw && titled("Whole reply", element("pre", {}, item.raw)),
      item.diff && titled("Since the baseline", prose(item.diff.map(piece))),
      item.reference && titled("Reference", prose(item.reference)),
      item.tools && titled("Tool calls", item.tools.map(call)),
      item.checks && titled("Checks", item.checks.map(check)),
    ),
    view,
    item.scores && element("dl.scores", {}, item.scores.map(scoreView)),
    remarks.length && element("footer.muted", {}, remarks.map((remark) => element("bdi", {}, remark))),
  );
}

function caseRow(item) {
  const [outcome, ...marks] = item.statuses;
  const lows = (item.scores ?? []).filter(([, , low]) => low);
  const summary = element(
    "summary",
    {},
    tag(outcome, TONES[outcome]),
    element(
      "span.what",
      {},
      element("span.question", { dir: "auto" }, item.question),
      element("small", {}, element("bdi", {}, item.id), " · ", element("bdi", {}, item.category)),
    ),
    element(
      "span.marks",
      {},
      lows.slice(0, 2).map(([name, score]) => element("small", {}, `${name} `, element(outcome === "passed" ? "b" : "b.low", {}, score))),
      marks.filter((mark) => !FILTER_ONLY.includes(mark)).map((mark) => tag(mark, TONES[mark])),
    ),
  );
  const row = element("details.case", {}, summary);
  row.addEventListener("toggle", () => row.append(caseBody(item)), { once: true });
  return row;
}

function listCases() {
  const [search, status, category, sort, list, more] = ["search", "status", "category", "sort", "list", "more"].map(byId);
  const collator = new Intl.Collator();
  const orders = {
    worst: () => 0,
    dataset: (a, b) => a.order - b.order,
    question: (a, b) => collator.compare(a.question, b.question),
    category: (a, b) => collator.compare(a.category, b.category),
  };
  for (const name of new Set(data.cases.flatMap((item) => (item.scores ?? []).map(([name]) => name)))) {
    const rank = (item) => {
      const score = Number(item.scores?.find((row) => row[0] === name)?.[1]);
      return Number.isNaN(score) ? Number.MAX_VALUE : score;
    };
    orders[`lowest ${name}`] = (a, b) => rank(a) - rank(b);
    sort.add(new Option(`Lowest ${name}`, `lowest ${name}`));
  }
  for (const name of [...new Set(data.cases.map((item) => item.category))].sort()) category.add(new Option(name, name));

  const folded = (text) => text.normalize().toLowerCase();
  const holds = (item, words) => {
    item.searched ??= folded([item.id, item.question, item.text, item.reference, item.faults].join("\n"));
    return words.every((word) => item.searched.includes(word));
  };
  let waiting = [];

  function drawMore() {
    list.append(...waiting.splice(0, BATCH).map(caseRow));
    more.hidden = !waiting.length;
  }

  function draw(first) {
    const words = folded(search.value).split(/\s+/);
    const found = new Set(data.findings[status.value]);
    waiting = data.cases
      .filter((item) => !status.value || item.statuses.includes(status.value) || found.has(item.id))
      .filter((item) => !category.value || item.category === category.value)
      .filter((item) => !search.value || holds(item, words))
      .sort((a, b) => (b.id === first) - (a.id === first) || orders[sort.value](a, b));
    byId("shown").textContent = `${waiting.length.toLocaleString("en")} of ${data.cases.length.toLocaleString("en")}`;
    list.replaceChildren(waiting.length ? "" : element("p.nothing.muted", {}, "No case matches."));
    drawMore();
  }

  /** `#case=ID` opens that case at the top of the list; `#status=` and `#category=` set a filter. */
  function follow(hash) {
    const wanted = new URLSearchParams(hash.slice(1));
    search.value = "";
    status.value = wanted.get("status") ?? "";
    category.value = wanted.get("category") ?? "";
    draw(wanted.get("case"));
    if (data.findings[status.value] || data.cases.some((item) => item.id === wanted.get("case"))) {
      list.firstElementChild.open = true;
      list.querySelector("summary")?.focus({ preventScroll: true });
    }
    if (wanted.size) byId("cases").scrollIntoView();
  }

  for (const control of [search, status, category, sort]) control.addEventListener("input", () => draw());
  more.addEventListener("click", drawMore);
  addEventListener("hashchange", () => follow(location.hash));
  // A link to the current address fires no `hashchange`.
  addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && follow(target.hash));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  follow(location.hash);
}

if (data.cases.length) listCases();
