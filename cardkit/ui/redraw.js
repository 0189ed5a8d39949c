// Changes a page into the next one in place, and moves its cards there.

const SLIDING_MS = 400;
const MOTION = { duration: 260, easing: "cubic-bezier(.2, .8, .3, 1)" };

/** When each slider was last moved by hand. @type {WeakMap<Element, number>} */
export const slid = new WeakMap();

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
export const all = (root, selector) => [...root.querySelectorAll(selector)].map((found) => /** @type {HTMLElement} */ (found));

/** Nodes with the same identity are the same thing, drawn twice. @param {Node} node */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const { act, key } = node.dataset;
  return `${node.nodeName} ${act ?? key ?? node.classList[0]}`;
}

/**
 * Make `old` look like `fresh`, keeping the nodes that stay. Replacing them all would lose the
 * focus, scroll positions, opened <details>, and a click whose button is still held down.
 * @param {Element} old
 * @param {ParentNode} fresh
 */
export function morph(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const node of [...old.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, place) => {
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

/** @type {(old: ChildNode | undefined, fresh: ChildNode) => ChildNode} */
function update(old, fresh) {
  if (old?.isEqualNode(fresh)) return old;
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) return fresh;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // While a slider is being moved, the answers to its earlier values must not pull it back.
  if (old instanceof HTMLInputElement && performance.now() - (slid.get(old) ?? -Infinity) > SLIDING_MS) {
    old.value = old.defaultValue;
  }
  morph(old, fresh);
  return old;
}

/** @type {(from: DOMRect, to: DOMRect) => string} */
const shift = (from, to) =>
  `translate(${from.x + from.width / 2 - to.x - to.width / 2}px, ${from.y + from.height / 2 - to.y - to.height / 2}px)`;

/**
 * Run `redraw`, and move each card from where it was: its old place, or else its player's seat.
 * A card that has gone flies to the seat that took it.
 * @param {HTMLElement} page
 * @param {() => void} redraw
 */
export function animate(page, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  /** Measured from the page's corner, as a redraw can scroll it. @param {Element} node */
  const place = (node) => {
    const [box, origin] = [node.getBoundingClientRect(), page.getBoundingClientRect()];
    return new DOMRect(box.x - origin.x, box.y - origin.y, box.width, box.height);
  };
  const cards = () => new Map(all(page, "[data-key]").map((node) => [node.dataset.key, { node, box: place(node) }]));
  const before = cards();
  redraw();
  for (const { node } of before.values()) node.getAnimations().forEach((motion) => motion.finish());
  const after = cards();
  const seats = new Map(all(page, "[data-seat]").map((node) => [node.dataset.seat, place(node)]));
  for (const [key, { node, box }] of after) {
    const was = before.get(key)?.box;
    const from = was ?? seats.get(node.dataset.from);
    if (was && Math.hypot(was.x - box.x, was.y - box.y) < 1) continue;
    const transform = from ? `${shift(from, box)} scale(${was ? was.width / box.width : 0.4})` : "scale(.8)";
    if (before.size && box.width) node.animate([{ transform }, { transform: "none" }], MOTION);
  }
  for (const [key, { node, box }] of before) {
    const seat = seats.get(node.dataset.to);
    if (after.has(key) || !seat) continue;
    const ghost = document.createElement("div");
    ghost.ariaHidden = "true";
    ghost.style.cssText = `position:absolute;pointer-events:none;left:${box.x}px;top:${box.y}px;--ck-card:${box.width}px`;
    ghost.append(...node.childNodes);
    page.after(ghost);
    const flight = ghost.animate([{}, { transform: `${shift(seat, box)} scale(.3)`, opacity: 0 }], MOTION);
    flight.onfinish = flight.oncancel = () => ghost.remove();
  }
}
