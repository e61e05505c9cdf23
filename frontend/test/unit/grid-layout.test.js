import assert from "node:assert/strict";
import test from "node:test";
import { layOutGrid } from "../../static/js/board/grid-layout.js";

test("any number of boards of any shape fit their area, and none overlap", () => {
  for (const area of [{ width: 1400, height: 930 }, { width: 720, height: 680 }, { width: 370, height: 490 }]) {
    for (const size of [{ width: 3, height: 3 }, { width: 10, height: 2 }, { width: 2, height: 10 }]) {
      for (let count = 1; count <= 200; count++) {
        const { slots, side, width, height } = layOutGrid(count, size, area);
        const where = JSON.stringify({ area, size, count });
        assert.ok(side > 10 && side <= width, where);
        for (const [i, { x, y }] of slots.entries()) {
          assert.ok(x > -0.01 && y > -0.01 && x + width < area.width + 0.01 && y + height < area.height + 0.01, where);
          assert.ok(i === 0 || x - slots[i - 1].x > width - 0.01 || y - slots[i - 1].y > height - 0.01, where);
        }
      }
    }
  }
});

test("a last row that is not full is centred", () => {
  const { slots, width } = layOutGrid(3, { width: 4, height: 4 }, { width: 500, height: 600 });
  assert.ok(slots[2].y > slots[0].y);
  assert.equal(slots[2].x + width / 2, 250);
});
