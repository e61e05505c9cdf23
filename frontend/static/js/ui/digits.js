// Digits as Arabic and Chinese keyboards type them.

/** Also makes full-width letters plain. @param {string} typed */
export function latinDigits(typed) {
  return typed.normalize("NFKC").replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** A number field drops the digits that the browser's own language does not use. @param {HTMLInputElement} input */
export function takeAnyDigits(input) {
  input.addEventListener("beforeinput", (event) => {
    const digits = latinDigits(event.data ?? "");
    if (!event.cancelable || !event.data || digits === event.data) return;
    event.preventDefault();
    // Nothing else types at the caret of a number field.
    document.execCommand("insertText", false, digits);
  });
  // What an input method composes cannot be cancelled.
  input.addEventListener("compositionend", ({ data }) => {
    if (input.value || !/^\d+$/.test(latinDigits(data))) return;
    input.value = latinDigits(data);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return input;
}
