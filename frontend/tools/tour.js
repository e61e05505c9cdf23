// `npm run tour -- LANGUAGE FOLDER [-g PART]` saves pictures of the screens in a language, and lists
// the texts that do not fit.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { catalogueFile } from "../test/harness/catalogue.js";

const [language, where, ...options] = process.argv.slice(2);
if (!where || !existsSync(catalogueFile(language))) {
  console.error("Usage: npm run tour -- LANGUAGE FOLDER [-g PART]\nLANGUAGE names a file in internal/words/languages, such as de.");
  process.exit(2);
}
const folder = resolve(process.env.INIT_CWD ?? "", where);
const list = join(folder, "misfits.txt");
mkdirSync(folder, { recursive: true });
writeFileSync(list, "");

const env = { ...process.env, SLIDERACE_TOUR_LANGUAGE: language, SLIDERACE_TOUR_FOLDER: folder };
const { status } = spawnSync("npx", ["playwright", "test", "/words.spec.js", "--workers", "1", ...options], { env, stdio: "inherit" });

const lines = readFileSync(list, "utf8").split("\n").filter(Boolean).map((line) => line.split("\t"));
const pictureOf = new Map(lines.map(([picture, misfit]) => [misfit, picture]));
for (const [misfit, picture] of pictureOf) console.log(`${misfit}\n    ${picture}`);
console.log(`The pictures are in ${folder}. Texts that do not fit: ${pictureOf.size}.`);
process.exit(status ?? 1);
