/** @import {Match} from "./match.js" */
import { address } from "../game/links.js";
import { preference, savedGame, savePreference } from "../game/saved.js";
import { card, el, fill } from "../parts/dom.js";
import { shareField } from "../parts/share.js";
import { soundSetting } from "../parts/sounds.js";
import { label } from "../parts/words.js";
import { leaving } from "./leaving.js";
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
 * The pace, links to share, and the way out.
 * @param {Match} match
 */
export function menuCard(match) {
  const game = match.id;
  const exit = leaving(match);
  const links = el("div");
  const sharing = el("details", { ontoggle: drawLinks }, el("summary", {}, "Share"), links);

  function drawLinks() {
    const seats = Object.entries(savedGame(game).tokens).map(([seat, token]) => {
      const name = match.scene.players[Number(seat)]?.name;
      return shareField(`Play as ${name} on another device`, address({ game, seat, token }));
    });
    fill(links, shareField("Link to watch", address({ game })), ...seats);
  }

  const keys = "Keys: 1–6 dice, A keep all, R roll, B bank, H hint, S skip.";
  const help = el("p", { class: "small keys" }, keys);
  const element = card(
    "This table",
    paceSetting(),
    soundSetting(),
    sharing,
    help,
    ...exit.elements,
  );
  return { element, draw: exit.draw };
}
