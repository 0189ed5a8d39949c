// A class link holds for a whole lesson: its query goes from page to page, and a link that is
// typed into a widget becomes the page's address.

/** The query to hand on, if this page was opened with a class link. */
function classQuery() {
  const query = new URLSearchParams(location.search);
  if (!query.has("deal") && !location.pathname.includes("/classroom/")) return "";
  // A position is for the one page that shows it, and a token is the app's password.
  for (const key of ["position", "token"]) query.delete(key);
  return query.toString();
}

/**
 * @param {string} root the address that every page of the course starts with
 * @param {() => void} [onMove] told when the page's own address has changed
 */
export function keepClassLink(root, onMove) {
  /** @type {WeakMap<HTMLAnchorElement, string>} */
  const carried = new WeakMap();

  /** @param {Event} event */
  function carry({ target }) {
    const link = target instanceof Element ? target.closest("a[href]") : null;
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(root) || link.download) return;
    const hasItsOwn = link.search && carried.get(link) !== link.search;
    if (hasItsOwn || link.getAttribute("href")?.startsWith("#") || !/(\.html|\.ipynb|\/)$/.test(link.pathname)) return;
    link.search = classQuery();
    carried.set(link, link.search);
  }

  /** @type {WeakMap<Element, string>} */
  const adopted = new WeakMap();

  // Once for each change: the last page's widgets are still there just after a link is followed.
  function adopt() {
    const mark = document.querySelector("[data-class-link]");
    const query = mark?.getAttribute("data-class-link");
    if (!mark || !query || adopted.get(mark) === query) return;
    adopted.set(mark, query);
    history.replaceState(history.state, "", `?${query}${location.hash}`);
    onMove?.();
  }

  // Before the click as well, so that "open in a new tab" and "copy the link" have it too.
  for (const type of ["pointerdown", "focusin", "click"]) addEventListener(type, carry, { capture: true });
  new MutationObserver(adopt).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-class-link"],
  });
}
