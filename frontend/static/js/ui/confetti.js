import { el, reducedMotion } from "./dom.js";

/** Throws a burst of little tiles over the page. */
export function confetti() {
  if (reducedMotion.matches) return;
  const layer = document.body.appendChild(el("div", { class: "confetti", "aria-hidden": "true" }));
  for (let i = 0; i < 48; i++) {
    const piece = layer.appendChild(el("i"));
    piece.style.setProperty("--colour", `var(--fringe-${i % 6})`);
    const across = (Math.random() - 0.5) * 70;
    const up = 10 + Math.random() * 32;
    const turn = (Math.random() - 0.5) * 900;
    const path = [
      { transform: "scale(0.3)", easing: "ease-out" },
      { transform: `translate(${across}vw, ${-up}vh) rotate(${turn}deg)`, easing: "ease-in", offset: 0.3 },
      { transform: `translate(${across * 1.5}vw, 65vh) rotate(${turn * 3}deg)` },
    ];
    piece.animate(path, { duration: 1400 + Math.random() * 900, fill: "forwards" });
  }
  setTimeout(() => layer.remove(), 2400);
}
