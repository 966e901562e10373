import { useState } from "preact/hooks";
import { wordsFor } from "../board/words.js";
import { address } from "../game/links.js";
import { preference, savedGame, savePreference } from "../game/storage.js";
import { LeagueLink } from "../league/link.js";
import { Menu, Setting, Switch } from "../ui/fields.js";
import { label } from "../ui/format.js";
import { Card, Folded } from "../ui/parts.js";
import { ShareField } from "../ui/share.js";
import { LeaveButton } from "./dialogs.js";
import type { Match } from "./match.js";
import { PACES } from "./pacer.js";

function usePreference(name: "pace" | "sounds" | "coach") {
  const [, redraw] = useState("");
  const save = (value: string) => {
    savePreference(name, value);
    redraw(value);
  };
  return [preference(name), save] as const;
}

/** The settings, the links to share and the Resign button. */
export function TableMenu({ match }: { match: Match }) {
  const { game, mySeats } = match;
  const { tokens } = savedGame(game.id);
  const [pace, setPace] = usePreference("pace");
  const [sounds, setSounds] = usePreference("sounds");
  const [coach, setCoach] = usePreference("coach");
  const keys = [
    "1–6 dice, A keep all, R roll, B bank, H hint, S skip",
    game.rules.carry_over && "C carry over",
    game.real_dice && `G ${wordsFor(game.rules).bust}, U undo`,
  ];
  return (
    <Card title="This table">
      {game.status !== "finished" && <LeagueLink game={game} />}
      <Setting name="Pace of play">
        <Menu
          value={pace || "steady"}
          options={Object.keys(PACES).map((it) => [it, label(it)])}
          onChange={setPace}
        />
      </Setting>
      <Setting name="Sounds">
        <Switch on={sounds !== "off"} onChange={(on) => setSounds(on ? "on" : "off")} />
      </Setting>
      <Setting name="Coach" note="Asks before a costly move">
        <Switch on={coach === "on"} onChange={(on) => setCoach(on ? "on" : "off")} />
      </Setting>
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
