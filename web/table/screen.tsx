// The screen of one game, from its waiting room to its result. match.ts holds its state.

import type { TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lazy } from "../app/lazy.js";
import { describeEvent } from "../board/narration.js";
import { loadGame } from "../game/load.js";
import { lastEvent, shownTurn } from "../game/moment.js";
import { getRules, type ScoreSheet, scoreSheet } from "../game/score-sheet.js";
import { dropInvalidTokens, takeLinkedSeat } from "../game/seats.js";
import { saveGame, survivesReload } from "../game/storage.js";
import { ScoreKeeping } from "../sheet/score-keeping.js";
import { useLoad, useTitle } from "../ui/hooks.js";
import { announce, notify } from "../ui/messages.js";
import { Button } from "../ui/parts.js";
import { HowToPlay, ScoringCard } from "../ui/rules.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { playSound } from "../ui/sounds.js";
import { QuestionDialog } from "./dialogs.js";
import { History } from "./history.js";
import { Match } from "./match.js";
import { TableMenu } from "./menu.js";
import { PlayArea } from "./play-area.js";
import { WaitingRoom } from "./waiting-room.js";

export async function tableScreen(id: string, link: URLSearchParams, signal: AbortSignal) {
  const [moment, linkError] = await Promise.all([
    loadGame(id, signal),
    takeLinkedSeat(id, link, signal),
  ]);
  await dropInvalidTokens(id, moment.log);
  signal.throwIfAborted();
  saveGame(id, { finished: moment.game.status === "finished" });

  const match = new Match(moment, signal);
  if (linkError) notify(linkError);
  if (match.mySeats.length && !survivesReload(id)) {
    notify("This browser cannot save your seat. Before you reload, copy its link from Share.");
  }
  return <Table match={match} invite={link.get("invite")} />;
}

function Table({ match, invite }: { match: Match; invite: string | null }) {
  const { moment, game, question } = match;
  // The table does not wait for the description of the rules, which costs another round trip.
  const { value: about } = useLoad(async () => {
    const ruleBook = await getRules();
    return { ruleBook, sheet: await scoreSheet(ruleBook, game.rules) };
  }, []);
  const sheet = about?.sheet;
  const keepsScore = game.real_dice && shownTurn(moment) !== null;
  const Main = keepsScore ? ScoreKeeping : PlayArea;
  const root = useFocusKeeper();
  useShortcuts();
  useCommentary(match, sheet);
  useTitle(match.isMyTurn && "Your turn");

  return (
    <div ref={root} class={keepsScore ? "table with-sheet" : "table"} onClickCapture={showDice}>
      <Main match={match} sheet={sheet}>
        <WaitingRoom match={match} offered={invite} about={about} />
        {game.status === "finished" && <LazyEnding match={match} />}
      </Main>
      <div class="stack extras">
        <History moment={moment} sheet={sheet} />
        <TableMenu match={match} />
      </div>
      {about && (
        <div class="stack reference">
          <ScoringCard rules={about.ruleBook} sheet={about.sheet} setup={game} />
          <HowToPlay sheet={about.sheet} />
        </div>
      )}
      {question && <QuestionDialog question={question} />}
    </div>
  );
}

/** What follows the game. Its code is loaded only then. */
function LazyEnding({ match }: { match: Match }) {
  const { value, error, retry } = useLoad(() => lazy(import("./ending.js")), []);
  if (error) return <Button onClick={retry}>Load the rest of the page</Button>;
  return value ? <value.Ending moment={match.moment} mySeats={match.mySeats} /> : null;
}

/** Play each event's sound, and tell screen readers what happened. */
function useCommentary(match: Match, sheet?: ScoreSheet) {
  useLayoutEffect(() => {
    match.onShow = (moment, skipped) => {
      const event = lastEvent(moment);
      // With real dice, one device often plays every turn, and a chime would drown the last sound.
      const chimes = !moment.game.real_dice || match.mySeats.length === 1;
      if (event.type === "turn_started" && match.isMyTurn && chimes) playSound("your_turn");
      else if (!skipped && !document.hidden && !match.pacer.isHurrying) playSound(event.type);
      const words = describeEvent(event, moment, sheet);
      if (words && !(skipped && event.type.startsWith("dice_"))) announce(words);
      if (event.type === "game_finished") scrollTo(0, 0);
    };
  }, [match, sheet]);
}

/**
 * Bring the dice into view when a move is made by its key, or from the buttons that a small screen
 * keeps at its edge. The player may have scrolled away, to a setting for example.
 */
function showDice({ target, currentTarget, detail }: TargetedMouseEvent<HTMLElement>) {
  const button = (target as Element).closest("[aria-keyshortcuts]");
  const dock = button?.closest(".dock");
  if (button && (detail === 0 || (dock && getComputedStyle(dock).position === "fixed"))) {
    currentTarget.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
  }
}

/** When a control that has the keyboard's focus goes away, move the focus to the dice. */
function useFocusKeeper() {
  const root = useRef<HTMLDivElement>(null);
  const focused = document.activeElement;
  const hadFocus = root.current?.contains(focused);
  useLayoutEffect(() => {
    if (!hadFocus || focused?.isConnected || document.activeElement !== document.body) return;
    root.current?.querySelector<HTMLElement>(".tray")?.focus({ preventScroll: true });
  });
  return root;
}
