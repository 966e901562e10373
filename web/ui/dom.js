// Helpers that build all of the page's elements. Strings become text nodes, never markup.

import { render } from "preact";

/**
 * @typedef {Node | import("preact").ComponentChildren} Child
 * @typedef {Record<string, string | number | boolean | null | ((event: any) => unknown)>}
 *   Attributes
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap(toNodes));
}

/** @param {Child} child @returns {(Node | string)[]} */
function toNodes(child) {
  if (child === false || child == null) return [];
  if (child instanceof Node || typeof child === "string") return [child];
  if (Array.isArray(child)) return child.flatMap(toNodes);
  const holder = document.createElement("span");
  holder.style.display = "contents";
  render(child, holder);
  return [holder];
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return el("section", { class: "card", "aria-label": title }, el("h2", {}, title), ...children);
}

/** Build a section that opens when its title is tapped. @param {string} title @param {Child[]} children */
export function folded(title, ...children) {
  return el("details", {}, el("summary", {}, title), ...children);
}

/**
 * Enable or disable a button with `aria-disabled`, which unlike `disabled` keeps the keyboard
 * focus.
 * @param {Element} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.ariaDisabled = String(!enabled);
}

/**
 * Build a button that does nothing while `enable` has disabled it.
 * @param {string | null} key Its keyboard shortcut.
 * @param {string} style
 * @param {() => void} action
 * @param {Child[]} children
 */
export function control(key, style, action, ...children) {
  const button = el(
    "button",
    { type: "button", class: style, "aria-keyshortcuts": key },
    ...children,
  );
  button.onclick = () => button.ariaDisabled === "true" || action();
  return button;
}

/**
 * Wrap `action` so that calls are ignored while it is running. A double tap then acts once.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let busy = false;
  return async (/** @type {Args} */ ...args) => {
    if (busy) return;
    busy = true;
    try {
      await action(...args);
    } finally {
      busy = false;
    }
  };
}
