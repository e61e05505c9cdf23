// Whether this page sounds, and the button that says so. What cannot be heard now is dropped, never kept for later.

import { browserStore } from "../storage.js";
import { byId } from "../ui/dom.js";
import { schedule, TUNES } from "./tunes.js";

/** Notes are scheduled this far ahead, or a busy page would lose their beginnings. */
const LEAD_SECONDS = 0.015;

export class Speaker {
  #button = byId("sound");
  /** Only the wall has one. */
  #sign = document.getElementById("sound-sign");
  #onByDefault = false;
  #on = false;
  /** After a click the browser holds nothing back, and a device that is still silent has no speaker. */
  #clicked = false;
  /** @type {AudioContext | undefined} */
  #context;
  /** When each tune may next be played, by the context's clock. @type {Map<string, number>} */
  #notBefore = new Map();

  /** @param {boolean} onByDefault holds until someone chooses, on any page */
  constructor(onByDefault) {
    this.#onByDefault = onByDefault;
    this.#button.hidden = !globalThis.AudioContext;
    this.#button.addEventListener("click", () => {
      if (this.#sign?.hidden !== false) browserStore.set("sound", !this.#on);
      this.#clicked = true;
      this.#follow();
    });
    // Browsers differ in which of these lets a page sound.
    for (const type of ["pointerdown", "touchend", "keydown", "click"]) {
      addEventListener(type, (event) => {
        if (event.composedPath().includes(this.#button)) return;
        this.#clicked ||= type === "click";
        this.#wake();
      }, { capture: true, passive: true });
    }
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.#follow());
    this.#follow();
  }

  /** @param {boolean} on */
  setDefault(on) {
    if (on === this.#onByDefault) return;
    this.#onByDefault = on;
    this.#follow();
  }

  /** @param {keyof typeof TUNES} name */
  play(name) {
    const context = this.#context;
    if (!this.#on || context?.state !== "running" || context.currentTime < (this.#notBefore.get(name) ?? 0)) return;
    this.#notBefore.set(name, context.currentTime + TUNES[name].gap);
    schedule(context, TUNES[name], context.currentTime + LEAD_SECONDS);
  }

  #follow() {
    this.#on = Boolean(browserStore.get("sound", this.#onByDefault));
    this.#button.setAttribute("aria-pressed", String(this.#on));
    if (!this.#on) {
      // One that was only suspended would finish its tune when sound came back.
      this.#context?.close().catch(() => {});
      this.#context = undefined;
      this.#notBefore.clear();
    }
    this.#wake();
  }

  #wake() {
    try {
      if (this.#on) this.#context ??= Object.assign(new AudioContext(), { onstatechange: () => this.#drawSign() });
      if (this.#context?.state !== "running") this.#context?.resume().catch(() => {});
    } catch {
      // Without Web Audio the page stays quiet.
    }
    this.#drawSign();
  }

  #drawSign() {
    if (this.#sign) this.#sign.hidden = this.#clicked || !this.#context || this.#context.state === "running";
  }
}
