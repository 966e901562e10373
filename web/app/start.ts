// What the page does once, when it opens.

import { refreshAccount } from "../game/account.js";
import { keepCopy, restoreAccount } from "../game/account-copy.js";
import { settleSpareTokens } from "../game/migrations.js";
import { getRules } from "../game/score-sheet.js";

// Nearly every screen needs the rules, so they load beside the screen's code. It reports a failure.
getRules().catch(() => {});

/** Settles once storage says who the player is and which seats they hold. */
export const storageReady = Promise.allSettled([restoreAccount(), settleSpareTokens()]);

storageReady.then(() => {
  keepCopy();
  refreshAccount();
});
document.addEventListener("visibilitychange", () => document.hidden || refreshAccount());
