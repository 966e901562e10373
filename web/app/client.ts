// The page's one client. It holds no key, so each call passes the `token` that it needs.

import { Client } from "greed-client";
import { mayKeepOpen } from "./keep-open.js";

export const client = new Client("./", { keepOpen: () => mayKeepOpen.peek(), retrySeconds: 20 });

mayKeepOpen.subscribe(() => client.reconnect());
addEventListener("online", () => client.reconnect());
