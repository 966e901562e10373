// "Retry your mistakes": a round of positions from one game or from recent games, then the result.

/** @import {Drill} from "./positions.js" */
import { fragment, reloadScreen } from "../game/links.js";
import { commonestMistake } from "../ui/advice.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { notify } from "../ui/messages.js";
import { listenForShortcuts } from "../ui/shortcuts.js";
import { drillTable } from "./drill.js";
import { gameDrills, recentDrills, recordResult } from "./positions.js";

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function practiceScreen(link, signal) {
  const game = link.get("practice");
  const seats = (link.get("seats") ?? "").split("-").map(Number);
  const { drills, kinds } = await (game ? gameDrills(game, seats, signal) : recentDrills(signal));
  const screen = el("div", { class: "practice" });

  /** @param {Drill[]} round @param {number} index @param {Drill[]} missed */
  async function show(round, index = 0, missed = []) {
    const drill = round[index];
    const content = drill
      ? await drillTable(drill, `${index + 1} of ${round.length}`, {
          onAnswer(wasMissed) {
            recordResult(drill, wasMissed);
            if (wasMissed) missed.push(drill);
          },
          onNext: () => goTo(round, index + 1, missed),
        })
      : summary(round.length, missed);
    signal.throwIfAborted();
    fill(screen, content);
    // A screen reader then starts with the scores and reads on to the dice.
    content.tabIndex = -1;
    content.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  const goTo = oneAtATime((/** @type {Parameters<typeof show>} */ ...where) =>
    show(...where).catch((error) => signal.aborted || notify(error)),
  );

  /** @param {number} tried @param {Drill[]} missed */
  function summary(tried, missed) {
    const result = tried
      ? `You found a good move in ${tried - missed.length} of ${tried}.`
      : "There is nothing to retry. Finish a game, and its costly moves will appear here.";
    const again = el("button", { class: "gold", onclick: () => goTo(missed) }, "Retry the misses");
    const more = el("button", { onclick: () => reloadScreen() }, "Practise more");
    const back = el(
      "a",
      { class: "button", href: fragment({ game: game ?? "" }) },
      "Back to the review",
    );
    return el(
      "section",
      { class: "card practice-result" },
      el("h1", {}, "Practice"),
      el("p", {}, result, missed.length > 0 && " The misses will come back until you solve them."),
      commonestMistake(kinds),
      el(
        "div",
        { class: "row" },
        missed.length > 0 && again,
        game ? back : tried > 0 && more,
        el("a", { class: "button", href: "#new" }, "Start a new game"),
      ),
    );
  }

  await show(drills);
  document.title = "Practice · Greed";
  listenForShortcuts(screen, signal);
  return screen;
}
