// Keeps left and right out of the styles, so that a page mirrors in a right-to-left language.

const SIDED = /^(?!--)(.*-)?(left|right)(-.*)?$/;
const TAKES_A_SIDE = /^(text-align|float|clear|justify-.*)$/;
const FOUR_SIDES = /^((scroll-)?(margin|padding)|inset|border-(width|style|color))$/;

/** @param {string} property @param {string[]} values */
function isPhysical(property, values) {
  const [first, second = first, third = first, fourth = second] = values;
  if (SIDED.test(property)) return !(property === "left" && first === "50%"); // which centres
  if (FOUR_SIDES.test(property)) return second !== fourth;
  if (property === "border-radius") return first !== second || third !== fourth;
  return TAKES_A_SIDE.test(property) && SIDED.test(first);
}

const logical = {
  create: (context) => ({
    Declaration(node) {
      const values = (node.value.children ?? []).map((child) => context.sourceCode.getText(child));
      if (isPhysical(node.property, values)) context.report({ loc: node.loc, message: "This would not mirror in Arabic. Use a logical property, such as margin-inline." });
    },
  }),
};

export default [{ files: ["**/static/**/*.css"], plugins: { direction: { rules: { logical } } }, rules: { "direction/logical": "error" } }];
