// Says what is wrong with the screen on this page: a wanted part that is not wholly in view,
// anything that runs off the side, and a label that lies on another label or on a card.

/** @type {(wanted: string[]) => string[]} */
(wanted) => {
  /** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
  const SLACK = 1;
  /** @type {(a: Box, b: Box) => Box} */
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  /** @type {(box: Box) => boolean} */
  const isThere = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  /** @type {(part: Element) => string} */
  const name = (part) => `"${(part.getAttribute("aria-label") ?? part.textContent ?? "").trim().replace(/\s+/g, " ").slice(0, 40)}"`;

  /** What is left of a box inside this part, once all round it have clipped it. @type {(box: Box, part: Element | null) => Box} */
  function seen(box, part) {
    if (!part || part === document.body) return box;
    const style = getComputedStyle(part);
    if (style.clipPath === "inset(50%)") return { left: 0, right: 0, top: 0, bottom: 0 };
    return seen(style.overflow === "visible" ? box : shared(box, part.getBoundingClientRect()), part.parentElement);
  }

  /** @type {(selector: string) => Element[]} */
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const faults = [];
  for (const selector of wanted) {
    if (!shown(selector).length) faults.push(`nothing shows for ${selector}`);
    for (const part of shown(selector)) {
      const whole = part.getBoundingClientRect();
      const left = seen(whole, part.parentElement);
      if (whole.bottom > innerHeight + SLACK) faults.push(`${name(part)} ends ${Math.round(whole.bottom - innerHeight)} px below the fold`);
      else if (left.right - left.left < whole.width - SLACK || left.bottom - left.top < whole.height - SLACK) faults.push(`${name(part)} is cut off`);
    }
  }

  /** @type {{words: string, box: Box, node: Node}[]} */
  const labels = [];
  for (const part of shown("body :not(.ck-card *, details:not([open]))")) {
    for (const node of part.childNodes) {
      if (!(node instanceof Text) || !node.data.trim()) continue;
      const range = new Range();
      range.selectNode(node);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const box = seen({ left, right, top: top + height / 5, bottom: bottom - height / 5 }, part);
        if (isThere(box)) labels.push({ words: `"${node.data.trim().slice(0, 40)}"`, box, node });
      }
    }
  }
  /** @type {(selector: string) => typeof labels} */
  const boxes = (selector) => shown(selector).map((node) => ({ words: name(node), box: seen(node.getBoundingClientRect(), node.parentElement), node }));
  for (const { words, box } of [...labels, ...boxes("button, input, select, svg, img")]) {
    if (isThere(box) && (box.left < -SLACK || box.right > innerWidth + SLACK)) faults.push(`${words} runs off the side`);
  }
  const cards = boxes(".ck-card");
  labels.forEach((label, place) => {
    for (const other of [...labels.slice(place + 1), ...cards]) {
      if (other.node !== label.node && isThere(shared(label.box, other.box))) faults.push(`${label.words} overlaps ${other.words}`);
    }
  });
  return [...new Set(faults)];
};
