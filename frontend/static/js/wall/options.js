// What the wall's link asks for, for a stream: ?code=hidden&background=transparent&racers=3,7

/** A viewer can follow no more than this. */
export const MOST_CHOSEN = 16;

/** @typedef {{hideCode: boolean, transparent: boolean, racers: number[]}} Options */

/** `bad` names the options whose values make no sense. @param {string} search @returns {Options & {bad: string[]}} */
export function readOptions(search) {
  const query = new URLSearchParams(search);
  const [code, background] = [query.get("code") ?? "shown", query.get("background")];
  const listed = (query.get("racers") ?? "").split(",").map((id) => id.trim()).filter(Boolean);
  const ids = listed.filter((id) => /^[1-9]\d{0,8}$/.test(id));
  const racers = [...new Set(ids.map(Number))];
  const isBad = {
    background: background !== null && background !== "transparent",
    racers: ids.length < listed.length || racers.length > MOST_CHOSEN,
  };
  return {
    // A slip of the pen must not put the code on the air.
    hideCode: code !== "shown",
    transparent: background === "transparent",
    racers: racers.slice(0, MOST_CHOSEN),
    bad: Object.entries(isBad).flatMap(([name, bad]) => (bad ? [name] : [])),
  };
}

/** The query of a link with these options, or "". @param {Options} options */
export function optionsQuery({ hideCode, transparent, racers }) {
  const parts = [hideCode && "code=hidden", transparent && "background=transparent", racers.length > 0 && `racers=${racers.join(",")}`].filter(Boolean);
  return parts.length > 0 ? `?${parts.join("&")}` : "";
}
