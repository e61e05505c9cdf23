// Small celebrations.

import { el, reducedMotion } from "../ui/dom.js";

const SPARKS = 10;

/** Throws sparks from a cell of the board in a frame. @param {HTMLElement} frame @param {import("../puzzle/rules.js").Size} size @param {number} cell */
export function sparkle(frame, { width, height }, cell) {
  if (reducedMotion.matches) return;
  const burst = frame.appendChild(el("div", { class: "sparks", "aria-hidden": "true" }));
  burst.style.left = `${(((cell % width) + 0.5) / width) * 100}%`;
  burst.style.top = `${((Math.floor(cell / width) + 0.5) / height) * 100}%`;
  const reach = (0.75 * frame.clientWidth) / width;
  for (let i = 0; i < SPARKS; i++) {
    const spark = burst.appendChild(el("i"));
    spark.style.setProperty("--colour", `var(--fringe-${(i % 5) + 1})`);
    const turn = (360 * i) / SPARKS;
    const path = [
      { transform: `rotate(${turn}deg) translateY(${reach / 2}px) scale(1.2)` },
      { transform: `rotate(${turn}deg) translateY(${reach}px) scale(0)` },
    ];
    spark.animate(path, { duration: 600, easing: "ease-out", fill: "forwards" }).onfinish = () => burst.remove();
  }
}

/** @param {Element} element */
export function hop(element) {
  if (reducedMotion.matches) return;
  element.animate([{ transform: "none" }, { transform: "translateY(-18%) scale(1.12)" }, { transform: "none" }], { duration: 350, easing: "ease-out" });
}
