// Shows a lesson one step at a time. The address's fragment names the step, so links, Back and a
// reload all work.

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) => Array.from(within.querySelectorAll(selector));

function fragment() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

/** The row of dots. It is an element, so that it starts and stops as pages come and go. */
class LessonSteps extends HTMLElement {
  #page = document.body;
  #gone = new AbortController();
  #watcher = new MutationObserver(() => this.#markDots());

  connectedCallback() {
    const { signal } = this.#gone;
    this.#page = /** @type {HTMLElement} */ (this.closest("#page"));
    this.#page.addEventListener("click", (event) => this.#clicked(event), { signal });
    addEventListener("hashchange", () => this.#turn(), { signal });
    this.#watcher.observe(this.#page, { childList: true, subtree: true, attributeFilter: ["class"] });
    this.#show();
  }

  disconnectedCallback() {
    this.#gone.abort();
    this.#watcher.disconnect();
  }

  get #steps() {
    return all(this.#page, ".step");
  }

  #show() {
    const target = document.getElementById(fragment());
    const steps = this.#steps;
    const named = steps.find((step) => step.dataset.step === fragment() || step.contains(target));
    const current = named ?? steps[0];
    for (const step of steps) step.toggleAttribute("data-current", step === current);
    all(this, "a").forEach((dot, n) => {
      if (steps[n + 1] === current) dot.setAttribute("aria-current", "step");
      else dot.removeAttribute("aria-current");
    });
    this.toggleAttribute("data-at-end", current === steps.at(-1));
    this.#markDots();
    return current;
  }

  #turn() {
    const step = this.#show();
    step.focus({ preventScroll: true });
    if (this.#page.matches(".stepping")) scrollTo(0, 0);
    else step.scrollIntoView();
  }

  /** A puzzle shows what it has earned, and the lesson's ending knows of the other steps too. */
  #markDots() {
    const [dots, ending] = [all(this, "a"), all(this.#page, ".step [data-earned]")];
    this.#steps.slice(1).forEach((step, n) => {
      const own = step.querySelector(".ck-starred:not(.returning *)") ? "star" : step.querySelector(".ck-done") && "tick";
      dots[n].dataset.state = own ?? ending[n]?.dataset.earned ?? "open";
    });
    this.toggleAttribute("data-solved", !!this.querySelector("[aria-current]:not([data-state=open])"));
  }

  /** @param {Event} event */
  #clicked({ target }) {
    if (!(target instanceof Element)) return;
    if (target.closest(".ck-next")) {
      const steps = this.#steps;
      const next = steps[steps.findIndex((step) => step.matches("[data-current]")) + 1];
      if (next) location.hash = next.dataset.step ?? "";
    } else if (target.closest("main > .view")) {
      this.#page.classList.toggle("stepping");
      this.#turn();
    }
  }
}

customElements.define("lesson-steps", LessonSteps);
