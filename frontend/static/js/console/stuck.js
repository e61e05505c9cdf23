// Notices racers who have come no nearer to solved for a while.

const LEAST_MS = 30_000;
/** A big board takes longer to show progress. */
const MS_PER_CELL = 3000;

export class StuckWatch {
  #round = 0;
  /** @type {Map<number, {distance: number, at: number}>} */
  #best = new Map();

  /** Call it whenever a racer's distance may have changed. @param {number} round @param {Racer} racer @param {number} now */
  note(round, { id, state, distance = 0 }, now) {
    if (round !== this.#round) this.#best.clear();
    this.#round = round;
    if (state !== "racing") this.#best.delete(id);
    else if (distance < (this.#best.get(id)?.distance ?? Infinity)) this.#best.set(id, { distance, at: now });
  }

  /** @param {number} id @param {import("../puzzle/rules.js").Size} size @param {number} now */
  isStuck(id, { width, height }, now) {
    return now - (this.#best.get(id)?.at ?? now) >= Math.max(LEAST_MS, width * height * MS_PER_CELL);
  }
}
