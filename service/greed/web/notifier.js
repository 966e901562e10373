// A service worker that only opens the game of a notification. It handles no requests.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.data));
});

async function openGame(link) {
  const [page] = link.split("#");
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab =
    windows.find(({ url }) => url === link) ??
    windows.find(({ url }) => url.split("#")[0] === page);
  if (!tab) return clients.openWindow(link);
  tab.postMessage(link);
  return tab.focus();
}
