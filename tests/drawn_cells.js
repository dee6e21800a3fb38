// For each table, each cell's left edge and its text as Chromium draws it, or null for a cell that has no box.
// Texts are parted by a space where they stand on different lines, apart, raised or in plainly different sizes.
() => {
  const pieces = (cell) => {
    const found = [];
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      const parent = node.parentElement;
      if (parent.closest("td,th") !== cell) continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      const boxes = [...range.getClientRects()].filter((box) => box.width && box.height && box.right > 0);
      const style = getComputedStyle(parent);
      let isClipped = false;
      for (let up = parent; up !== cell; up = up.parentElement) isClipped ||= getComputedStyle(up).clip !== "auto";
      if (boxes.length && style.visibility === "visible" && style.opacity !== "0" && !isClipped) {
        found.push({ text: node.data, first: boxes[0], last: boxes.at(-1), size: parseFloat(style.fontSize) });
      }
    }
    return found;
  };
  const areApart = (left, right) => {
    const size = Math.max(left.size, right.size);
    const gap = Math.max(right.first.left - left.last.right, left.last.left - right.first.right);
    const isSmaller = Math.min(left.size, right.size) < 0.86 * size;
    return gap > 0.26 * size || isSmaller || Math.abs(left.last.bottom - right.first.bottom) > 0.25 * size;
  };
  const text = (cell) =>
    pieces(cell)
      .map((piece, at, all) => (at && areApart(all[at - 1], piece) ? " " : "") + piece.text)
      .join("");
  const drawn = (cell) => {
    if (!cell.getClientRects().length) return null;
    const box = cell.getBoundingClientRect();
    const isMirrored = getComputedStyle(cell.closest("table")).direction === "rtl";
    return [Math.round(isMirrored ? -box.right : box.left), text(cell)];
  };
  const cellsOf = (table) => [...table.querySelectorAll(":scope > * > tr > :is(td, th)")];
  return [...document.querySelectorAll("table")].map((table) => cellsOf(table).map(drawn));
}
