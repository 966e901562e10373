// A script of its own, which arrives well before the rest. If the link opens a game, it asks for the
// table's code at once. Otherwise the browser would ask only after it had run the main script.

/** build.js fills this in. */
declare const TABLE_FILES: string[];

if (new URLSearchParams(location.hash.slice(1)).has("game")) {
  for (const href of TABLE_FILES) {
    const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href });
    document.head.append(link);
  }
}
