// Runs in the rendered page. Returns its HTML with the browser's verdicts written in: what is not shown has
// `hidden`, what is shown has its box, and shadow trees are flattened. Scripts and style sheets have done their work.
(boxAttribute) => {
  const DROPPED = new Set(["script", "style", "link", "noscript", "template"]);
  const VOID = new Set("area base br col embed hr img input meta source track wbr".split(" "));
  // A browser gives these no box, yet a reader of tables needs them.
  const BOXLESS = new Set("html head title meta base col colgroup option optgroup".split(" "));
  const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const parts = ["<!DOCTYPE html>"];

  const shownChildren = (element) => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
  };

  const attributes = (element, style, isPinned) => {
    const found = new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name)]));
    const set = (name, holds) => (holds ? found.set(name, "") : found.delete(name));
    const isHidden = style.display === "none" || style.visibility !== "visible";
    set("hidden", isHidden && !BOXLESS.has(element.localName));
    if (found.has("style")) {
      found.set("style", found.get("style").replace(/(^|;)\s*(display|visibility)\s*:[^;]*/gi, "$1"));
    }
    if (style.textDecorationLine.includes("line-through")) {
      found.set("style", `text-decoration: line-through; ${found.get("style") ?? ""}`);
    }
    if (element instanceof HTMLOptionElement) set("selected", element.selected);
    if (element instanceof HTMLInputElement) {
      set("checked", element.checked);
      found.set("value", element.value);
    }
    found.delete(boxAttribute);
    const box = element.getBoundingClientRect();
    if (!isHidden && !isPinned && style.display !== "inline" && box.width && box.height) {
      const edges = [box.left + scrollX, box.top + scrollY, box.right + scrollX, box.bottom + scrollY];
      found.set(boxAttribute, edges.map(Math.round).join(" "));
    }
    return [...found].map(([name, value]) => ` ${name}="${escaped(value)}"`).join("");
  };

  // A stack, since scripts can nest elements deeper than calls can. Strings on it are end tags.
  const pending = [[document.documentElement, false]];
  while (pending.length) {
    const [node, isInPinned] = pending.pop();
    if (typeof node === "string") parts.push(node);
    else if (node instanceof Text) parts.push(escaped(node.data));
    else if (node instanceof Element && !DROPPED.has(node.localName)) {
      const style = getComputedStyle(node);
      // A banner pinned to the window covers whatever scrolls beneath it, so its box says nothing.
      const isPinned = isInPinned || style.position === "fixed";
      const children = [...shownChildren(node)];
      if (!(node instanceof HTMLSlotElement)) {
        parts.push(`<${node.localName}${attributes(node, style, isPinned)}>`);
        if (!VOID.has(node.localName)) pending.push([`</${node.localName}>`]);
      }
      for (const child of children.reverse()) pending.push([child, isPinned]);
    }
  }
  return parts.join("");
}
