import { el } from "./dom.js";
import { announce } from "./messages.js";

/** Copy the field's text. On plain HTTP the clipboard API is missing, so use execCommand. */
async function copy(/** @type {HTMLInputElement} */ field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * Build a field that shows a link, with a button that copies it.
 * @param {string} name
 * @param {string} link
 */
export function shareField(name, link, action = "Copy") {
  const field = el("input", { readonly: true, value: link });
  field.onfocus = () => field.select();
  const button = el("button", { "aria-label": `${action}: ${name}` }, action);
  button.onclick = async () => {
    const copied = await copy(field);
    if (copied) button.focus();
    button.textContent = copied ? "Copied" : "Selected";
    announce(copied ? "Link copied." : "The link is selected, ready to copy.");
  };

  /** @param {string} newer */
  function change(newer) {
    field.value = newer;
    button.textContent = action;
  }

  const row = el("div", { class: "field-row" }, el("label", {}, name, field), button);
  return Object.assign(row, { change });
}
