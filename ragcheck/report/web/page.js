// Shared by the pages. Text from outside only ever becomes text nodes, never markup.

const data = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);

/** `element("p.muted", {dir: "auto"}, "text")`. Empty children are left out. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const prose = (...children) => element("p.text", { dir: "auto" }, ...children);

const titled = (title, ...children) => element("section", {}, element("h3", {}, title), ...children);

/** The text as a list of strings and nodes, with `wrap(part, index)` in place of each `[start, end]` span. */
function wrapSpans(text, spans, wrap) {
  const characters = Array.from(text); // offsets count code points, not UTF-16 units
  const between = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let cursor = 0;
  spans.forEach(([start, end], index) => {
    parts.push(between(cursor, start), wrap(between(Math.max(start, cursor), end), index));
    cursor = Math.max(cursor, end);
  });
  return [...parts, between(cursor)];
}

function passageCard(place, index, ...tags) {
  const [text, source] = data.passages[place];
  const heading = element("header", {}, element("b", {}, `${index + 1}`), element("bdi", {}, source), ...tags);
  return element("article.passage", { tabIndex: -1 }, heading, prose(text));
}
