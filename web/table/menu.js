/** @import {Match} from "./match.js" */
import { address } from "../game/links.js";
import { preference, savedGame, savePreference } from "../game/storage.js";
import { leagueLink } from "../league/link.js";
import { card, el, fill } from "../ui/dom.js";
import { label } from "../ui/format.js";
import { shareField } from "../ui/share.js";
import { soundSetting } from "../ui/sounds.js";
import { coachSetting } from "./coach.js";
import { leaveDialog } from "./leave-dialog.js";
import { PACES } from "./pacer.js";

function paceSetting() {
  const current = preference("pace") || "steady";
  const select = el(
    "select",
    {},
    ...Object.keys(PACES).map((value) =>
      el("option", { value, selected: value === current }, label(value)),
    ),
  );
  select.onchange = () => savePreference("pace", select.value);
  return el("label", { class: "setting" }, "Pace of play", select);
}

/**
 * Build the card with the settings, the links to share and the Resign button.
 * @param {Match} match
 */
export function menuCard(match) {
  const game = match.id;
  const exit = leaveDialog(match);
  const links = el("div");
  const sharing = el("details", { ontoggle: drawLinks }, el("summary", {}, "Share"), links);

  function drawLinks() {
    const seats = Object.entries(savedGame(game).tokens).map(([seat, token]) => {
      const name = match.state.players[Number(seat)]?.name;
      return shareField(`Play as ${name} on another device`, address({ game, seat, token }));
    });
    fill(links, shareField("Link to watch", address({ game })), ...seats);
  }

  const { real_dice, rules } = match.state.setup;
  const keys = [
    "Keys: 1–6 dice, A keep all, R roll, B bank, H hint, S skip",
    rules.carry_over ? ", C carry over" : "",
    real_dice ? ", G greed out, U undo." : ".",
  ].join("");
  const help = el("p", { class: "small keys" }, keys);
  const element = card(
    "This table",
    leagueLink(match.state.setup),
    paceSetting(),
    soundSetting(),
    coachSetting(),
    sharing,
    help,
    ...exit.elements,
  );
  return { element, draw: exit.draw };
}
