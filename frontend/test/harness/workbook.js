// Reads an xlsx file with no help from the library that wrote it.

import { strFromU8, unzipSync } from "fflate";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function textOf(xml) {
  const plain = xml.replace(/<[^>]*>/g, "");
  return plain.replace(/&(#x?)?(\w+);/g, (_, number, name) => (number ? String.fromCodePoint(parseInt(name, number === "#x" ? 16 : 10)) : ENTITIES[name]));
}

/** Returns {SHEET: rows}. A number is a number, and a formula is {formula}. */
export function readWorkbook(bytes) {
  const files = unzipSync(bytes);
  const all = (name, pattern) => [...strFromU8(files[name] ?? new Uint8Array()).matchAll(pattern)];
  const strings = all("xl/sharedStrings.xml", /<si>(.*?)<\/si>/gs).map(([, xml]) => textOf(xml));
  const readRow = ([, xml]) => {
    const row = [];
    for (const [, column, attributes, content] of xml.matchAll(/<c r="([A-Z])\d+"([^>/]*)>(.*?)<\/c>/gs)) {
      if (!content) continue;
      const [type, text] = [/ t="(\w+)"/.exec(attributes)?.[1] ?? "n", textOf(content)];
      row[column.charCodeAt(0) - 65] = content.includes("<f") ? { formula: text } : type === "n" ? Number(text) : type === "s" ? strings[text] : text;
    }
    return row;
  };
  const sheets = all("xl/workbook.xml", /<sheet name="([^"]+)"/g);
  return Object.fromEntries(sheets.map(([, name], i) => [name, all(`xl/worksheets/sheet${i + 1}.xml`, /<row[^>/]*>(.*?)<\/row>/gs).map(readRow)]));
}

/** A sheet's rows below its headings, each as {HEADING: cell}. */
export function recordsOf(sheet) {
  const [headings, ...rows] = sheet.slice(sheet.findIndex((row) => row.includes("Notes")));
  return rows.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i]])));
}
