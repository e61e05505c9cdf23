// What the page's address asks for: `?size=4x4&seed=friday`, with `style`, `depth` or `rush`.

import { parseSize } from "../puzzle/rules.js";
import { isSeed, maxDepth } from "../puzzle/scramble.js";
import { formatSize } from "../ui/format.js";
import { fitsSize } from "../ui/levels.js";
import { t } from "../words.js";

/** @import { Kind } from "./state.js" */

/** What a seed without a size has always meant. */
const SEEDS_SIZE = { width: 4, height: 4 };

/**
 * An address that names a size or a seed and no level means a full scramble, whatever was played last.
 * `kind` is null if the address names nothing. With a `problem`, it is as much as could be used.
 * @param {URLSearchParams} link @param {Kind} last what this browser played last
 * @returns {{kind: Kind | null, seed: string | null, style: string, problem?: string}}
 */
export function readLink(link, last) {
  const [seed, style, depth, rush] = [link.get("seed"), link.get("style") ?? "uniform", link.get("depth") ?? "0", link.get("rush") ?? "0"];
  const size = link.has("size") ? parseSize(link.get("size") ?? "") : seed === null ? last : SEEDS_SIZE;
  if (!size) return { kind: null, seed, style, problem: t("home.link.badSize") };
  const full = { width: size.width, height: size.height, depth: 0, rush: false };
  const kind = { ...full, depth: Number(depth), rush: rush === "1" };
  /** @param {string} problem */
  const refuse = (problem) => ({ kind: link.has("size") ? full : null, seed, style, problem });
  if (seed !== null && !isSeed(seed)) return refuse(t("home.link.badSeed"));
  if (style !== "uniform" && style !== "swaps") return refuse(t("home.link.badStyle"));
  if (!/^\d+$/.test(depth) || kind.depth > maxDepth(size)) return refuse(t("home.link.badDepth", { size: formatSize(size), most: maxDepth(size) }));
  if (rush !== "0" && rush !== "1") return refuse(t("home.link.badRush"));
  if ([kind.rush, kind.depth > 0, style === "swaps"].filter(Boolean).length > 1) return refuse(t("home.link.badMix"));
  if (!fitsSize(size, kind)) return refuse(t("home.link.smallRush"));
  return { kind: ["size", "seed", "depth", "rush"].some((name) => link.has(name)) ? kind : null, seed, style };
}
