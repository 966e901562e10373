// Tells the player, on every screen, that another game waits for them.

import { useLayoutEffect } from "preact/hooks";
import { fragment } from "../game/links.js";
import { isMyTurn } from "../game/seats.js";
import { count } from "../ui/format.js";
import { screenTitle, useRefresh } from "../ui/hooks.js";
import { dismissNews, isHome, news, refreshNews } from "./news.js";
import { headline } from "./notifications.js";

/** Return the news in a few words, for the tab's name. */
function summary() {
  const games = news.value;
  if (games.some(isMyTurn)) return isHome.value ? "Your turn" : "Your turn at another table";
  return games.length ? count(games.length, "challenge") : "";
}

export function NewsLink() {
  const title = screenTitle.value || summary();
  useLayoutEffect(() => {
    document.title = title ? `${title} · Greed` : "Greed";
  }, [title]);

  const [first, ...others] = news.value;
  // No notice says that a challenge was withdrawn, or that the turn was played on another device.
  // The first page refreshes the lists itself.
  useRefresh(() => first && !isHome.value && refreshNews());
  return (
    <div class="news" role="status" aria-label="Your other games">
      {first && (
        <>
          <a href={fragment({ game: first.id })}>{headline(first)}</a>
          {others.length > 0 && (
            <a href="#games" class="more" aria-label={`${others.length} more`}>
              +{others.length}
            </a>
          )}
          <button type="button" aria-label="Hide this news" onClick={dismissNews}>
            ×
          </button>
        </>
      )}
    </div>
  );
}
