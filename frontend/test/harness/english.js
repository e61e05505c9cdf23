// Import it before any module that has words: it stands in for the script that a page loads first.

import { englishTexts } from "./catalogue.js";

globalThis.catalogue = { language: "en", languages: [["en", "English"]], texts: englishTexts };
