// The data, and the small pieces of the page. Users' text only ever becomes text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const topics = data.topics;
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (value) => `${number(value)} document${value === 1 ? "" : "s"}`;
const coloured = (topic) => ({ style: `--topic: ${topic}` });

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = value;
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS(byId("overlap").namespaceURI, tag), attributes, children);
}

function topicName(topic) {
  const badge = html("span", { class: "badge", ...coloured(topic) }, `${topics[topic].number}`);
  return [badge, " ", html("bdi", {}, topics[topic].label)];
}

function topicChip(topic, figure, onclick) {
  const aside = html("span", { class: "size" }, ` ${figure}`);
  return html("button", { class: "chip", onclick }, topicName(topic), aside);
}
