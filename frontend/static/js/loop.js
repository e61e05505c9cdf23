// A page's one state, and the one way from it to the screen:
//
//   action ──▶ update(state, action) ──▶ view.react(state, action) ┄┄ next frame ┄┄▶ view.draw(state)
//
// Only `update` changes the state, and it draws nothing. Views hold elements, and only read the state.

import { oncePerFrame } from "./ui/dom.js";

/**
 * @template State, Action
 * @typedef {object} View
 * @property {(state: State) => void} draw
 * @property {(state: State, action: Action) => void} [react] does what cannot wait for a frame, which a hidden tab never gets
 */

/** @template State @template {{type: string}} Action */
export class Loop {
  #update;
  #view;
  /** The first is being handled. @type {Action[]} */
  #queue = [];
  /** The types of the actions that `later` has yet to dispatch. @type {Set<string>} */
  #waiting = new Set();
  /** @type {Action[]} */
  #beforeDraw = [];
  #drawSoon = oncePerFrame(() => {
    for (const action of this.#beforeDraw.splice(0)) this.dispatch(action);
    this.#view.draw(this.state);
  });

  /**
   * @param {State} state
   * @param {(state: State, action: Action, loop: Loop<State, Action>) => void} update
   * @param {new (loop: Loop<State, Action>) => View<State, Action>} PageView
   */
  constructor(state, update, PageView) {
    /** @readonly */
    this.state = state;
    this.#update = update;
    this.#view = new PageView(this);
  }

  /** An action that arises while another is handled waits until that one is through. @param {Action} action */
  dispatch(action) {
    if (this.#queue.push(action) > 1) return;
    this.#drawSoon();
    try {
      for (const next of this.#queue) {
        this.#update(this.state, next, this);
        this.#view.react?.(this.state, next);
      }
    } finally {
      this.#queue = [];
    }
  }

  /** Dispatches after a while, unless an action of this type is already waiting. @param {number} ms @param {Action} action */
  later(ms, action) {
    if (this.#waiting.has(action.type)) return;
    this.#waiting.add(action.type);
    setTimeout(() => {
      this.#waiting.delete(action.type);
      this.dispatch(action);
    }, ms);
  }

  /** As `later`, but just before the next draw: for what runs with the frames. @param {Action} action */
  nextFrame(action) {
    if (!this.#beforeDraw.some(({ type }) => type === action.type)) this.#beforeDraw.push(action);
    this.#drawSoon();
  }
}
