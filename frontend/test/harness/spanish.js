// A class of 28 with full Spanish names, many of which begin alike.

const FIRST = ["María del Carmen", "María José", "Alejandro", "Alejandra", "José Antonio", "Francisco Javier", "Lucía"];
const LAST = ["Fernández García", "Fernández Gómez", "Rodríguez de la Vega", "Hernández Martínez"];

export const SPANISH_CLASS = LAST.flatMap((last) => FIRST.map((first) => `${first} ${last}`));
