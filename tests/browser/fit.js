// Puts each frame in the place of a live one, and gives the height from its question down to the
// last thing that a learner needs: the hand, the buttons that answer it, and the reply.

/** @type {(surface: HTMLElement, frames: string[]) => number[]} */
(surface, frames) => {
  const copy = /** @type {HTMLElement} */ (surface.cloneNode());
  surface.after(copy);
  const heights = frames.map((html) => {
    copy.innerHTML = html;
    const felt = /** @type {Element} */ (copy.querySelector(".ck-felt"));
    const first = copy.querySelector(".ck-ask") ?? felt;
    return Math.ceil(felt.getBoundingClientRect().bottom - first.getBoundingClientRect().top);
  });
  copy.remove();
  return heights;
};
