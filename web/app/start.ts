// What the page loads besides its screens.

import { followNews, isHome, refreshNews } from "../account/news.js";
import { refreshAccount } from "../game/account.js";
import { keepCopy, restoreAccount } from "../game/account-copy.js";
import { settleSpareTokens } from "../game/migrations.js";
import { getRules } from "../game/score-sheet.js";

// Nearly every screen needs the rules, so they load beside its code. If this fails, it asks again.
getRules().catch(() => {});

/** Settles once storage says who the player is and which seats they hold. */
export const storageReady = Promise.allSettled([restoreAccount(), settleSpareTokens()]);

let hasStarted = false;

/** Catch up with the account. This comes last, so that its requests do not delay the screen's. */
export function afterScreenOpens() {
  // The first page has just loaded both for itself.
  if (!isHome.value) {
    refreshAccount();
    refreshNews();
  }
  if (hasStarted) return;
  hasStarted = true;
  keepCopy();
  followNews();
  document.addEventListener("visibilitychange", () => document.hidden || refreshAccount());
}
