// Notices racers who have come no nearer to solved for a while.

const LEAST_MS = 30_000;
/** A big board takes longer to show progress. */
const MS_PER_CELL = 3000;

export class StuckWatch {
  #round = 0;
  /** @type {Map<number, {boards: number, distance: number, at: number}>} */
  #best = new Map();

  /**
   * Call it whenever a racer's distance may have changed. In a rush, a solve is progress too, though the next board is further from home.
   * @param {number} round @param {Racer} racer @param {number} now
   */
  note(round, { id, state, boards = 0, distance = 0 }, now) {
    if (round !== this.#round) this.#best.clear();
    this.#round = round;
    const best = this.#best.get(id);
    if (state !== "racing") this.#best.delete(id);
    else if (!best || boards !== best.boards || distance < best.distance) this.#best.set(id, { boards, distance, at: now });
  }

  /**
   * A rush is short, and its boards are shallow like those of a depth, so there half the time will do.
   * @param {number} id @param {Pick<Race, "width" | "height" | "depth" | "rush">} race @param {number} now
   */
  isStuck(id, { width, height, depth, rush }, now) {
    const patienceMs = Math.max(LEAST_MS, width * height * MS_PER_CELL) / (rush || depth ? 2 : 1);
    return now - (this.#best.get(id)?.at ?? now) >= patienceMs;
  }
}
