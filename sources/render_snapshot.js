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

  // What the style sheets, which are dropped, did to how a text reads.
  const INLINE = new Set("a abbr b data em font i label small span strong time u".split(" "));
  const textStyles = (element, style) => {
    const found = [];
    if (style.visibility !== "visible" && !BOXLESS.has(element.localName)) found.push("visibility:hidden");
    if (style.display === "none" || !element.closest("td,th,[role=row]")) return found.join(";");
    if (INLINE.has(element.localName)) {
      const outer = getComputedStyle(element.parentElement ?? element);
      const size = Math.round((100 * parseFloat(style.fontSize)) / parseFloat(outer.fontSize));
      if (style.display !== "inline") found.push(`display:${style.display}`);
      if (size !== 100) found.push(`font-size:${size}%`);
      const plain = ["0px", "auto", "baseline", "static"];
      for (const name of "vertical-align position top clip margin-left margin-right padding-left padding-right".split(" ")) {
        const value = style.getPropertyValue(name);
        if (!plain.includes(value)) found.push(`${name}:${value}`);
      }
    }
    return found.join(";");
  };

  // A sign that ::before or ::after prints in a cell is part of its value.
  const sign = (element, side) => {
    if (!element.closest("td") || element.closest("a,li,button")) return "";
    const style = getComputedStyle(element, side);
    const isShown = style.display !== "none" && style.visibility === "visible";
    return (isShown && /^"([-−+()%‰$€£¥₹▲▼↑↓✓✔✗✘.,]{1,2}) ?"$/.exec(style.content)?.[1]) || "";
  };

  const attributes = (element, style, isPinned) => {
    const found = new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name)]));
    const set = (name, holds) => (holds ? found.set(name, "") : found.delete(name));
    const isHidden = style.display === "none" || style.visibility !== "visible";
    set("hidden", style.display === "none" && !BOXLESS.has(element.localName));
    if (found.has("style")) {
      found.set("style", found.get("style").replace(/(^|;)\s*(display|visibility)\s*:[^;]*/gi, "$1"));
    }
    if (style.textDecorationLine.includes("line-through")) {
      found.set("style", `text-decoration: line-through; ${found.get("style") ?? ""}`);
    }
    const verdicts = textStyles(element, style);
    if (verdicts) found.set("style", `${found.get("style") ?? ""};${verdicts}`);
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
        parts.push(`<${node.localName}${attributes(node, style, isPinned)}>${sign(node, "::before")}`);
        if (!VOID.has(node.localName)) pending.push([`${sign(node, "::after")}</${node.localName}>`]);
      }
      for (const child of children.reverse()) pending.push([child, isPinned]);
    }
  }
  return parts.join("");
}
