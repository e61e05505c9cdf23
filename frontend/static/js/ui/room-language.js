// The host's control for the room's language.

import { languages, t } from "../words.js";
import { el } from "./dom.js";
import { field } from "./fields.js";

/** Its select is named "language". @param {string} help @param {string} [chosen] */
export function roomLanguageField(help, chosen = "") {
  const options = languages.map(([tag, name]) => el("option", { value: tag, lang: tag, selected: tag === chosen }, name));
  return field(t("language.room.label"), el("select", { name: "language" }, el("option", { value: "" }, t("language.room.none")), ...options), help);
}
