// Make elements and words, for the report and the editor.
const $ = (id) => document.getElementById(id);

// Makes an HTML element. Strings among `children` become text, never markup.
function element(name, attributes = {}, ...children) {
  const node = filled(document.createElement(name), attributes, children);
  // Set apart, a bracket would face left to right even in an Arabic sentence.
  if (name === "bdi" && /^\p{P}+$/u.test(node.textContent)) node.style.direction = "inherit";
  return node;
}

function filled(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const commas = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;
const hasLetters = (text) => /\p{L}/u.test(text);
