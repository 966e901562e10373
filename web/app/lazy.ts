/**
 * Wait for a module that is loaded on demand, and for its styles, as in
 * `await lazy(import("./editor.js"))`.
 *
 * After an upgrade, the service no longer has the files that an open page asks for. The page then
 * reloads, and finds its place again from its address and from local storage.
 */
export async function lazy<Module>(loading: Promise<Module>): Promise<Module> {
  try {
    const [module] = await Promise.all([loading, loadStyles()]);
    return module;
  } catch {
    // Browsers remember that an import failed, so only a reload can help, whatever the cause.
    if (await shouldReload()) await new Promise(() => location.reload());
    throw new Error("This part of the page did not load. Check the connection, then try again.");
  }
}

let styles: Promise<unknown> | undefined;

function loadStyles() {
  styles ??= new Promise((onload, onerror) => {
    const template = document.getElementById("more-styles") as HTMLTemplateElement;
    const link = document.importNode(template.content.children[0]);
    document.head.append(Object.assign(link, { onload, onerror }));
  });
  return styles;
}

const RELOADED_AT = "greed.reloaded-at";
const PAUSE_MS = 5000;

/** Return false if a reload would show the browser's error page, or has only just been tried. */
async function shouldReload() {
  if (Date.now() - (history.state?.[RELOADED_AT] ?? 0) < PAUSE_MS) return false;
  const reply = await fetch(location.pathname, { cache: "reload" }).catch(() => null);
  if (reply?.ok) history.replaceState({ ...history.state, [RELOADED_AT]: Date.now() }, "");
  return reply?.ok;
}
