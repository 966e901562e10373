// Browser notifications, for a player who has asked for them and whose tab is hidden.

import type { Game, Notice } from "greed-client";
import { useState } from "preact/hooks";
import { client } from "../app/client.js";
import { isMe } from "../game/account.js";
import { address } from "../game/links.js";
import { isMyTurn, seatsHeld } from "../game/seats.js";
import { preference, savePreference } from "../game/storage.js";
import { Setting, Switch } from "../ui/fields.js";
import { playerNames } from "../ui/format.js";
import { notify } from "../ui/messages.js";

// Phones show a notification only through a service worker.
const WORKER = "web/notifier.js";
const BLOCKED = "This browser blocks notifications from this site. Allow them in its settings.";

export const isSupported = () => "Notification" in window && "serviceWorker" in navigator;
const isOn = () =>
  isSupported() && Notification.permission === "granted" && preference("notifications") === "on";

/** Say why a game waits for the player. */
export function headline(game: Game) {
  const mine = seatsHeld(game.id, game.players);
  const rivals = game.players.filter((it) => !mine.includes(it.seat) && !isMe(it.reserved_for));
  const names = playerNames(rivals);
  if (game.status !== "waiting") return rivals.length ? `Your turn against ${names}` : "Your turn";
  if (game.league) return `League game against ${names}`;
  const challenger = playerNames(rivals.filter(({ kind }) => kind === "human").slice(0, 1));
  if (!challenger) return `A challenge to play ${names}`;
  return `${challenger} ${game.rematch_of ? "wants a rematch" : "challenges you"}`;
}

export async function notifyIfHidden({ type, game_id }: Notice, token: string) {
  if (!document.hidden || !isOn() || !["challenged", "your_turn"].includes(type)) return;
  try {
    const game = await client.getGame(game_id, {}, { token });
    if (type === "challenged" ? game.status !== "waiting" : !isMyTurn(game)) return;
    const worker = await navigator.serviceWorker.register(WORKER);
    // With a tag, several tabs show one notification between them.
    await worker.showNotification(headline(game), {
      tag: `${game.id} ${game.turn?.number}`,
      icon: document.querySelector<HTMLLinkElement>("[rel=apple-touch-icon]")?.href,
      data: address({ game: game.id }),
    });
  } catch {
    // The page and its title still show the news.
  }
}

// The worker sends the link of a notification that was tapped.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  location.hash = new URL(data).hash;
});

export function NotificationSetting() {
  const [on, setOn] = useState(isOn);
  if (!isSupported()) {
    const needs = isSecureContext ? "this page on your home screen" : "an HTTPS address";
    return <p class="small">To be notified of a challenge or your turn, you need {needs}.</p>;
  }

  async function change(wanted: boolean) {
    setOn(wanted);
    if (wanted && (await Notification.requestPermission()) !== "granted") notify(BLOCKED);
    else if (wanted) await navigator.serviceWorker.register(WORKER).catch(notify);
    savePreference("notifications", wanted ? "on" : "off");
    setOn(isOn());
  }

  return (
    <Setting
      name="Notify me"
      note="Of a challenge or your turn, while this tab is open but hidden."
    >
      <Switch on={on} onChange={change} />
    </Setting>
  );
}
