// The page's one client. It holds no key, so each call passes the `token` that it needs.

import { Client } from "greed-client";
import { connection, mayKeepOpen } from "../api/connection.js";

export const client = new Client("./", { keepOpen: mayKeepOpen, retrySeconds: 20 });

connection.addEventListener("keepopen", () => client.reconnect());
addEventListener("online", () => client.reconnect());
