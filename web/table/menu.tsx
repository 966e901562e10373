import type { ComponentChildren } from "preact";
import { wordsFor } from "../board/words.js";
import { address } from "../game/links.js";
import { preference, savedGame, savePreference } from "../game/storage.js";
import { LeagueLink } from "../league/link.js";
import { label } from "../ui/format.js";
import { Card, Folded } from "../ui/parts.js";
import { ShareField } from "../ui/share.js";
import { LeaveButton } from "./dialogs.js";
import type { Match } from "./match.js";
import { PACES } from "./pacer.js";

/** The settings, the links to share and the Resign button. */
export function Menu({ match }: { match: Match }) {
  const { game, mySeats } = match;
  const { tokens } = savedGame(game.id);
  const keys = [
    "1–6 dice, A keep all, R roll, B bank, H hint, S skip",
    game.rules.carry_over && "C carry over",
    game.real_dice && `G ${wordsFor(game.rules).bust}, U undo`,
  ];
  return (
    <Card title="This table">
      {game.status !== "finished" && <LeagueLink game={game} />}
      <label class="setting">
        Pace of play
        <select
          value={preference("pace") || "steady"}
          onChange={({ currentTarget }) => savePreference("pace", currentTarget.value)}
        >
          {Object.keys(PACES).map((pace) => (
            <option value={pace}>{label(pace)}</option>
          ))}
        </select>
      </label>
      <Switch name="sounds" isOn={preference("sounds") !== "off"}>
        Sounds
      </Switch>
      <Switch name="coach" isOn={preference("coach") === "on"}>
        Coach <span class="small">Asks before a costly move</span>
      </Switch>
      <Folded title="Share">
        <ShareField name="Link to watch" link={address({ game: game.id })} />
        {mySeats
          .filter((seat) => seat in tokens)
          .map((seat) => (
            <ShareField
              name={`Play as ${game.players[seat].name} on another device`}
              link={address({ game: game.id, seat, token: tokens[seat] })}
            />
          ))}
      </Folded>
      <p class="small keys">Keys: {keys.filter(Boolean).join(", ")}.</p>
      <LeaveButton match={match} />
    </Card>
  );
}

interface SwitchProps {
  name: "sounds" | "coach";
  isOn: boolean;
  children: ComponentChildren;
}

function Switch({ name, isOn, children }: SwitchProps) {
  return (
    <label class="setting">
      <span>{children}</span>
      <input
        type="checkbox"
        // biome-ignore lint/a11y/useAriaPropsForRole: A checkbox supplies its own checked state.
        role="switch"
        class="switch"
        checked={isOn}
        onInput={({ currentTarget }) => savePreference(name, currentTarget.checked ? "on" : "off")}
      />
    </label>
  );
}
