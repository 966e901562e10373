// A script of its own, which arrives well before the rest. If the link opens a game, it asks at once
// for what the table needs. Otherwise the browser would ask only after it had run the main script.

// build.js fills in these names.
declare const TABLE_SCRIPTS: string[];
declare const TABLE_STYLES: string;

function preload(name: string, attributes: Partial<HTMLLinkElement>) {
  const link = document.createElement("link");
  document.head.append(Object.assign(link, { rel: "preload", href: `web/${name}` }, attributes));
}

function hasAccount() {
  try {
    return localStorage.getItem("greed.account") !== null;
  } catch {
    return false;
  }
}

if (new URLSearchParams(location.hash.slice(1)).has("game")) {
  for (const name of TABLE_SCRIPTS) preload(name, { rel: "modulepreload" });
  preload(TABLE_STYLES, { as: "style" });
  if (!hasAccount()) preload("account/copy", { as: "fetch", crossOrigin: "anonymous" });
}
