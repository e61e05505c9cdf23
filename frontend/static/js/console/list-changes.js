// What a new class list would change of the present one.

/** Near enough to the server's idea of the same name for a forecast. @param {string} name */
export function nameKey(name) {
  return name.normalize("NFKC").toLowerCase().replace(/[‘’ʼ`´]/g, "'").replace(/\p{Pd}/gu, "-");
}

/**
 * The room calls the second Sam Lee of a file "Sam Lee 2", so that is whom the second one matches.
 * @param {string[]} present @param {string[]} names as the file has them
 */
export function listChanges(present, names) {
  const going = new Map(present.map((name) => [nameKey(name), name]));
  const [written, taken] = [new Set(names.map(nameKey)), new Set()];
  const added = names.filter((name) => {
    let key = nameKey(name);
    for (let n = 2; taken.has(key) || (n > 2 && written.has(key)); n++) key = nameKey(`${name} ${n}`);
    taken.add(key);
    return !going.delete(key);
  });
  return { added, going: [...going.values()] };
}
