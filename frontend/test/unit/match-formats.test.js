import assert from "node:assert/strict";
import { test } from "node:test";
import "../harness/english.js";
import { formatChange } from "../../static/js/ui/match-formats.js";

test("a knockout takes the clock after a first finish away, and friends get it back afterwards", () => {
  const change = (settings, format) => formatChange({ round: 0, settings: { kind: "friends", width: 3, height: 3, limitSeconds: 600, ...settings } }, { format, count: 1 });
  assert.equal(change({ finishSeconds: 30 }, "knockout").change.finishSeconds, 0);
  const back = change({ knockout: true }, "points");
  assert.deepEqual([back.change.finishSeconds, /after the first finish/.test(back.notes)], [30, true]);
  for (const [settings, format] of [[{ knockout: true }, "ao5"], [{ knockout: true, kind: "classroom" }, "points"], [{}, "teams"]]) {
    assert.equal(change(settings, format).change.finishSeconds, undefined);
  }
});
