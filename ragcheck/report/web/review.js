// One answer at a time. Each label is saved under its reviewer's name and the answer that was seen, so
// people who share a browser do not see each other's work, and two open tabs do not undo each other's.

const CHOICES = { yes: true, no: false, unsure: null };
const KEYS = { y: "yes", n: "no", c: "unsure", ArrowLeft: "previous", ArrowRight: "next" };
const ROUND = data.tiebreak ? "tiebreak" : "first";

const unsaved = new Map();
let reviewer = "";
let position = 0;

function load(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`ragcheck/${ROUND}/${key}`));
  } catch {
    return null;
  }
}

function save(key, value) {
  try {
    localStorage.setItem(`ragcheck/${ROUND}/${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    byId("unsaved").hidden = false;
  }
}

const keyOf = (answer) => `${answer.seen}/${reviewer.toLowerCase()}`;
const labelOf = (answer) => load(keyOf(answer)) ?? { spans: [], note: "" };
const choiceOf = (label) => Object.keys(CHOICES).find((name) => CHOICES[name] === label.faithful);
const firstUnlabelled = () => data.answers.findIndex((answer) => !choiceOf(labelOf(answer)));

function change(fields) {
  const answer = data.answers[position];
  save(keyOf(answer), { ...labelOf(answer), ...fields });
  showLabel();
}

function toggleSentence(span) {
  const { spans } = labelOf(data.answers[position]);
  const others = spans.filter(([start]) => start !== span[0]);
  change(others.length < spans.length ? { spans: others } : { spans: [...spans, span], faithful: false });
}

function showLabel() {
  const answer = data.answers[position];
  const label = labelOf(answer);
  for (const name in CHOICES) byId(name).ariaPressed = name === choiceOf(label);
  byId("answer").querySelectorAll("[role=checkbox]").forEach((node, index) => {
    node.ariaChecked = label.spans.some(([start]) => start === answer.spans[index][0]);
  });
  byId("steps").children[position].className = choiceOf(label) ?? "";
  const done = byId("steps").querySelectorAll(".yes, .no, .unsure").length;
  const finished = done === data.answers.length;
  byId("done").textContent = `${done} of ${data.answers.length} done`;
  byId("finished").hidden = !finished;
  byId("download").disabled = !done;
  byId("download").classList.toggle("primary", finished);
}

function show(index) {
  byId("steps").children[position].ariaCurrent = null;
  position = index;
  byId("steps").children[position].ariaCurrent = "step";
  const answer = data.answers[position];
  const sentence = (text, place) => {
    const onclick = () => toggleSentence(answer.spans[place]);
    const onkeydown = (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      onclick();
    };
    return element("span", { role: "checkbox", tabIndex: 0, onclick, onkeydown }, text);
  };
  const cards = answer.contexts.map((place, number) => passageCard(place, number));
  byId("position").textContent = `Question ${position + 1} of ${data.answers.length}`;
  byId("question").textContent = answer.question;
  byId("answer").replaceChildren(...wrapSpans(answer.text, answer.spans, sentence));
  byId("passages").replaceChildren(...(cards.length ? cards : ["The assistant was given no passages."]));
  byId("count").textContent = cards.length;
  byId("passages").scrollTop = 0;
  byId("note").value = labelOf(answer).note;
  byId("previous").disabled = position === 0;
  byId("next").textContent = position + 1 < data.answers.length ? "Next →" : "Finish";
  byId("question").focus();
  showLabel();
}

function start(name) {
  reviewer = name;
  save("reviewer", name);
  byId("reviewer").textContent = name;
  byId("welcome").hidden = Boolean(name);
  byId("work").hidden = byId("who").hidden = !name;
  if (!name) return byId("name").focus();
  const step = (answer, index) =>
    element(`button.${choiceOf(labelOf(answer)) ?? ""}`, { tabIndex: -1, onclick: () => show(index) }, `${index + 1}`);
  byId("steps").replaceChildren(...data.answers.map(step));
  show(Math.max(firstUnlabelled(), 0));
}

function download() {
  const labels = data.answers
    .map((answer) => ({ id: answer.id, seen: answer.seen, ...labelOf(answer) }))
    .filter((label) => choiceOf(label) || label.note)
    .map((label) => ({ ...label, faithful: label.faithful ?? null }));
  const file = JSON.stringify({ format: "ragcheck-review/1", reviewer, tiebreak: data.tiebreak, labels });
  const href = URL.createObjectURL(new Blob([file, "\n"], { type: "application/json" }));
  const stem = reviewer.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  element("a", { href, download: stem + data.suffix }).click();
}

for (const [name, faithful] of Object.entries(CHOICES)) {
  byId(name).onclick = () => change(faithful === false ? { faithful } : { faithful, spans: [] });
}
byId("note").oninput = ({ target }) => change({ note: target.value });
byId("previous").onclick = () => show(position - 1);
byId("next").onclick = () => {
  const following = position + 1 < data.answers.length ? position + 1 : firstUnlabelled();
  if (following < 0) byId("download").focus();
  else show(following);
};
byId("download").onclick = download;
byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  start(byId("name").value.trim());
  byId("name").value = "";
};
byId("leave").onclick = (event) => {
  event.preventDefault();
  start("");
};
addEventListener("keydown", (event) => {
  if (!reviewer || event.target === byId("note") || event.ctrlKey || event.metaKey || event.altKey) return;
  byId(KEYS[event.key] ?? KEYS[event.key.toLowerCase()])?.click();
});
start(load("reviewer") ?? "");
