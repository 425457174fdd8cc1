const [box, theme, tally, main, results, entries] = ["search", "theme", "status", "main", "results", "entries"].map(
  (name) => document.getElementById(`_${name}`),
);
const everything = entries && JSON.parse(entries.textContent);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[−–]/g, "-").replace(/’/g, "'").toLowerCase();
const holds = (text, words) => words.every((word) => fold(text).includes(word));

// A section stays whole, so that a rule keeps its exceptions. Only glossary entries are sifted one by one.
function siftPage(words) {
  let count = 0;
  for (const section of main.querySelectorAll("section")) {
    const terms = [...section.querySelectorAll(".term")];
    const parts = terms.length ? terms : [section];
    for (const part of parts) part.hidden = !holds(part.textContent, words);
    const shown = parts.filter((part) => !part.hidden).length;
    section.hidden = !shown;
    count += shown;
  }
  return count;
}

function listResults(words) {
  const found = everything.filter(([, title, , text]) => words.length && holds(`${title} ${text}`, words));
  found.sort((one, other) => holds(other[1], words) - holds(one[1], words));
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  results.replaceChildren(...found.slice(0, 200).map(([href, title, page, text]) => {
    const start = Math.max(fold(text).indexOf(words[0]) - 60, 0);
    const excerpt = (start ? "…" : "") + text.slice(start, start + 200) + (text.length > start + 200 ? "…" : "");
    const item = element("li");
    item.append(element("a", { href, textContent: title }), " ");
    item.append(element("span", { className: "pointer", textContent: page }), element("p", { textContent: excerpt }));
    return item;
  }));
  results.hidden = !words.length;
  main.hidden = !results.hidden;
  return found.length;
}

function highlight(root, words) {
  const found = new Highlight();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = fold(node.data);
    for (const word of text.length === node.length ? words : []) {
      for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
        found.add(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length }));
      }
    }
  }
  CSS.highlights.set("found", found);
}

function search() {
  const words = fold(box.value).split(/\s+/).filter(Boolean);
  const count = everything ? listResults(words) : siftPage(words);
  tally.textContent = words.length ? `${count || "No"} ${count === 1 ? "match" : "matches"}` : "";
  highlight(results ?? main, words);
}

box.hidden = theme.hidden = false;
box.addEventListener("input", search);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus();
  } else if (event.key === "Escape") {
    box.value = "";
    search();
  }
});
theme.addEventListener("click", () => {
  const root = document.documentElement.style;
  const dark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = dark ? "light" : "dark";
});
