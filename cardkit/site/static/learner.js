// Who is learning, as far as a page must know before Python does. Its pictures and recordings were
// made for a newcomer, who has no name and plays by the classic rules.

import { saved } from "./lite.js";

const NAME = /^(kept\/learner\/\w+|learner)\.json$/;
const BOX = /^kept\/box\/\w+\.json$/;
const PERSONAL = /^(arrived\/)?(kept\/)?(learner|box)\b/;

/**
 * The name, the stored files that are known to hold only that name or the classic rules, and the
 * file of each other box, by its data.
 * Marks the document if a newcomer's pictures would be untrue, as templates/own_cards.js first guessed.
 */
export async function readLearner() {
  const files = saved.names().filter((file) => PERSONAL.test(file));
  const hasOneName = files.filter((file) => NAME.test(file)).length === 1;
  const plain = new Set();
  const boxes = new Map();
  let name = "";
  for (const file of files) {
    const { data } = (await saved.read(file).catch(() => null)) ?? {};
    if (hasOneName && NAME.test(file) && typeof data?.name === "string") {
      name = data.name.trim();
      plain.add(file);
    } else if (BOX.test(file) && JSON.stringify(data?.rules?.options) === "{}") plain.add(file);
    else if (BOX.test(file)) boxes.set(JSON.stringify(data), file);
  }
  document.documentElement.toggleAttribute("data-own-cards", !!name || plain.size < files.length);
  return { name, plain, boxes };
}

/** @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * Puts the learner in the place of the first of the `standIns`, as `names_with_me` (files/learner.py) does.
 * @param {string} name
 * @param {string[]} standIns no two of which have the same initial
 */
export function renaming(name, standIns) {
  const [first] = standIns;
  const namesake = standIns.find((each) => each.toLowerCase() === name.toLowerCase()) ?? first;
  const names = new Map([
    [namesake, first],
    [first, name],
  ]);
  const initials = new Map([...names].map(([was, now]) => [was[0], [...now][0].toUpperCase()]));
  const words = `\\b(?:${first}|${namesake})\\b`;
  const inMarkup = new RegExp(`${words}|(?<=class="ck-avatar"[^>]*>)\\w(?=<)`, "g");
  return {
    /** @type {(text: string) => string} */
    text: (text) => text.replace(new RegExp(words, "g"), (word) => names.get(word) ?? word),
    /** @type {(html: string) => string} */
    html: (html) => html.replace(inMarkup, (word) => escaped(names.get(word) ?? initials.get(word) ?? word)),
  };
}
