// The game's sounds, as notes. They share one scale, so that any may sound together.

/** @typedef {[semitones: number, at: number, seconds: number]} Note above middle C, and when and how long it rings */
/** @typedef {{level: number, gap: number, notes: Note[]}} Tune It is not played again within `gap` seconds, which bounds how many notes can add up. */

/** @satisfies {Record<string, Tune>} */
export const TUNES = {
  slide: { level: 0.07, gap: 0.035, notes: [[2, 0, 0.06]] },
  count: { level: 0.16, gap: 0.5, notes: [[7, 0, 0.25]] },
  go: { level: 0.11, gap: 1, notes: [[12, 0, 0.55], [19, 0, 0.55]] },
  hurry: { level: 0.07, gap: 0.5, notes: [[21, 0, 0.09]] },
  point: { level: 0.06, gap: 0.3, notes: [[16, 0, 0.1], [19, 0.05, 0.16]] },
  solve: { level: 0.12, gap: 0.4, notes: [[12, 0, 0.2], [16, 0.07, 0.2], [19, 0.14, 0.2], [24, 0.21, 0.45]] },
  // It begins late, after the solve that brought it.
  champion: { level: 0.1, gap: 2, notes: [[7, 0.4, 0.2], [12, 0.53, 0.2], [16, 0.66, 0.2], [19, 0.79, 0.35], [16, 1.05, 0.2], [12, 1.18, 1], [19, 1.18, 1], [24, 1.18, 1]] },
};

const MIDDLE_C_HZ = 261.63;
/** A note that began at once would click. */
const ATTACK_SECONDS = 0.006;

/** @param {BaseAudioContext} context @param {Tune} tune @param {number} from by the context's clock */
export function schedule(context, { level, notes }, from) {
  for (const [semitones, at, seconds] of notes) {
    const start = from + at;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: MIDDLE_C_HZ * 2 ** (semitones / 12) });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + ATTACK_SECONDS).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(context.destination);
    tone.onended = () => volume.disconnect();
    tone.start(start);
    tone.stop(start + seconds);
  }
}
