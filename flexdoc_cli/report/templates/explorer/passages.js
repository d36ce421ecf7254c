// Finding words in a text, and showing the passage around them.

const PASSAGE = 280;
const LEAD_IN = 60;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const LETTER = "[\\p{L}\\p{M}\\p{N}]";

const literal = (text) => text.normalize().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const anyOf = (patterns) => patterns.join("|") || "(?!)";

// A query's words match the starts of words, and "two words" in quotes are one phrase.
function queryPatterns(query) {
  return (query.match(/"[^"]+"|[^\s"]+/g) ?? []).map((part) => {
    const words = literal(part.replaceAll('"', "")).replace(/\s+/g, "\\s+");
    // Looking behind only after the words are found is many times quicker than before.
    return UNSPACED.test(part) ? words : `${words}(?<!${LETTER}${words})`;
  });
}

// Descriptors match whole words, with a short ending: "paint" also marks "painted".
const descriptorPatterns = topics.map(({ descriptors }) => {
  const longestFirst = [...descriptors].sort((a, b) => b.length - a.length);
  const those = (test) =>
    anyOf(longestFirst.filter(test).map((words) => literal(words).replaceAll(" ", "[\\s_-]*")));
  const [long, short] = [those((words) => words.length > 3), those((words) => words.length <= 3)];
  const unspaced = those((words) => UNSPACED.test(words));
  return `${unspaced}|(?<!${LETTER})(?:(?:${long})${LETTER}{0,3}|(?:${short})s?)(?!${LETTER})`;
});

// One capturing group for the query's words, then one for each topic's descriptors.
function marker(query, markedTopics) {
  const groups = [anyOf(queryPatterns(query)), ...markedTopics.map((topic) => descriptorPatterns[topic])];
  return { pattern: new RegExp(`(${groups.join(")|(")})`, "giu"), topics: markedTopics };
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
  const piece = (start ? "… " : "") + text.slice(start, end);
  return end < text.length ? `${piece.replace(/\s\S{0,20}$/, "")}\u00a0…` : piece;
}
