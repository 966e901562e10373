/** @typedef {Record<string, string | number>} Fields */

/** @param {Fields} fields */
export function fragment(fields) {
  const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams(pairs)}`;
}

/**
 * A whole address, to give to someone else.
 * @param {Fields} fields
 */
export function address(fields) {
  return location.origin + location.pathname + fragment(fields);
}

/**
 * Draws the current screen again from nothing.
 * @param {string} [notice] Why.
 */
export function revisit(notice) {
  dispatchEvent(new CustomEvent("hashchange", { detail: notice }));
}
