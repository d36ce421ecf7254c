// Finding words in a text, and showing the passage around them.

const PASSAGE = 280;
const LEAD_IN = 60;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const LETTER = "[\\p{L}\\p{M}\\p{N}]";

const literal = (text) => text.normalize().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

// The words of a query, where "two words" in quotes are one phrase.
function queryPatterns(query) {
  const parts = query.match(/"[^"]+"|[^\s"]+/g) ?? [];
  return parts.map((part) => literal(part.replaceAll('"', "")).replace(/\s+/g, "\\s+"));
}

// A descriptor as a whole word, with a short ending: "paint" also marks "painted".
function descriptorPattern(descriptor) {
  const words = literal(descriptor).replaceAll(" ", "[\\s_-]*");
  if (UNSPACED.test(descriptor)) return words;
  const ending = descriptor.length > 3 ? 3 : 1;
  return `(?<!${LETTER})${words}${LETTER}{0,${ending}}(?!${LETTER})`;
}

const descriptorPatterns = topics.map(({ descriptors }) =>
  descriptors.toSorted((a, b) => b.length - a.length).map(descriptorPattern),
);

// One capturing group for the query's words, then one for each topic's descriptors.
function marker(query, markedTopics) {
  const groups = [queryPatterns(query), ...markedTopics.map((topic) => descriptorPatterns[topic])];
  const sources = groups.map((patterns) => `(${patterns.join("|") || "(?!)"})`);
  return { pattern: new RegExp(sources.join("|"), "giu"), topics: markedTopics };
}

function marked(text, { pattern, topics: markedTopics }) {
  const pieces = [];
  let end = 0;
  for (const found of text.matchAll(pattern)) {
    const group = found.slice(1).findIndex((part) => part !== undefined);
    const colour = group ? coloured(markedTopics[group - 1]) : {};
    pieces.push(text.slice(end, found.index), html("mark", colour, found[0]));
    end = found.index + found[0].length;
  }
  return [...pieces, text.slice(end)];
}

// The start of the text, or the passage around the first word that `pattern` finds beyond it.
function passage(text, pattern) {
  const first = text.search(pattern);
  let start = first < PASSAGE - LEAD_IN ? 0 : first - LEAD_IN;
  if (start) start += text.slice(start, first).search(/\s/) + 1;
  const end = start + PASSAGE;
  const piece = text.slice(start, end).toWellFormed();
  return end < text.length
    ? `${start ? "… " : ""}${piece.replace(/\s\S{0,20}$/, "")} …`
    : `${start ? "… " : ""}${piece}`;
}
