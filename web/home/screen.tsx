// The first page.

import type { PublicAccount, RuleBook, Rules } from "greed-client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { AccountCard } from "../account/card.js";
import { isHome } from "../account/news.js";
import { ALL_LISTS, refreshLists } from "../account/own-games.js";
import { RecordCard } from "../account/record.js";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { lazy } from "../app/lazy.js";
import { isMe, refreshAccount } from "../game/account.js";
import { replaceAddress, scoringTableIn } from "../game/links.js";
import { getRules, isStandard, lastRules, scoreSheet, standardSheet } from "../game/score-sheet.js";
import { PracticeCard } from "../practice/card.js";
import { OpenLogButton } from "../study/open-log.js";
import { Dice, FACES } from "../ui/dice.js";
import { Menu } from "../ui/fields.js";
import { useAction, useLoad } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button, Card } from "../ui/parts.js";
import { HowToPlay, ScoringCard } from "../ui/rules.js";
import { GameForm } from "./game-form.js";
import { Lobby, YourGames } from "./game-lists.js";
import { type RuleChoice, useRuleChoice, withChanges } from "./rule-changes.js";
import { STRAIGHTS, stepOf } from "./rule-fields.js";
import type { Editing } from "./scoring-editor.js";

const OWN_LINK = "This is your own link. Send it to someone who wants to challenge you.";
const BAD_LINK = "This link to challenge a player does not work here. Ask for it again.";

/** Return the player whose public link this is, if it is one. */
async function challengedIn(link: URLSearchParams) {
  const account = link.get("challenge");
  if (account === null) return null;
  if (isMe({ account })) throw new Error(OWN_LINK);
  if (!/^\w+$/.test(account)) throw new Error(BAD_LINK);
  return client.getPublicAccount(account).catch((error) => {
    throw codeOf(error).endsWith("not_found") ? new Error(BAD_LINK) : error;
  });
}

async function loadEditor(editing: Editing) {
  const { openEditor } = await lazy(import("./scoring-editor.js"));
  return { ...editing, draw: await openEditor(editing) };
}

type Editor = Awaited<ReturnType<typeof loadEditor>>;

export async function homeScreen(link: URLSearchParams, signal: AbortSignal) {
  isHome.value = true;
  signal.addEventListener("abort", () => {
    isHome.value = false;
  });
  const [lists, accountRead] = [refreshLists(ALL_LISTS), refreshAccount()];
  const toGames = link.has("games");
  // A later visit waits for nothing. Lists that were loaded for an earlier screen may be stale.
  const needsLists = toGames || ALL_LISTS.some((list) => !list.isEmpty);
  const [book, challenged] = await Promise.all([
    lastRules() ?? getRules(),
    challengedIn(link).catch(notify),
    needsLists && lists,
  ]);
  const table = link.has("table") && (await scoringTableIn(link).catch(notify));
  const editor = table ? await loadEditor({ book, table, source: "link", changes: {} }) : null;
  return (
    <Home
      book={book}
      shared={editor}
      challenged={challenged ?? null}
      toGames={toGames}
      accountRead={accountRead}
    />
  );
}

interface Props {
  book: RuleBook;
  /** The editor for a scoring table in the address. */
  shared: Editor | null;
  challenged: PublicAccount | null;
  toGames: boolean;
  accountRead: Promise<unknown>;
}

function Home(props: Props) {
  const { challenged, accountRead } = props;
  const book = useLoad(getRules, []).value ?? props.book;
  const choice = useRuleChoice(book);
  const [editor, setEditor] = useState(props.shared);
  const menu = useRef<HTMLDivElement>(null);
  const wasEditing = useRef(false);
  useLayoutEffect(() => {
    if (wasEditing.current && !editor) menu.current?.querySelector("select")?.focus();
    wasEditing.current = Boolean(editor);
  }, [editor]);

  const [edit] = useAction(async () => {
    const { table, changes, isPreset } = choice;
    setEditor(await loadEditor({ book, table, changes, source: isPreset ? "preset" : "kept" }));
  });

  function closeEditor(kept?: string) {
    if (editor?.source === "link") replaceAddress("#new");
    // A table that was kept includes the player's changes.
    if (kept) choice.choose(kept, {});
    setEditor(null);
  }

  return (
    <div class="home">
      <div class="hero">
        <h1>
          <span aria-hidden="true">
            <Dice faces={FACES} />
          </span>
          <span class="unseen">Greed</span>
        </h1>
        <p>Six dice. One more roll. What could go wrong?</p>
      </div>
      <div class="stack">
        {editor?.draw(closeEditor)}
        <GameForm
          book={book}
          choice={choice}
          challenged={challenged}
          accountRead={accountRead}
          hidden={Boolean(editor)}
        >
          <div class="scoring-choice" ref={menu}>
            {/* biome-ignore lint/a11y/noLabelWithoutControl: A Menu is a select. */}
            <label>
              Play by
              <Menu
                aria-label="Play by"
                value={choice.table.name}
                options={choice.tables.map(({ name }) => [name, name])}
                onChange={(name) => choice.choose(name)}
              />
            </label>
            <Button class="quiet" aria-label="Edit the scoring" onClick={edit}>
              Edit
            </Button>
          </div>
        </GameForm>
        <YourGames book={book} scrollTo={props.toGames} />
        <RecordCard book={book} />
        <PracticeCard />
        {!book.no_lobby && <Lobby book={book} />}
        <AccountCard />
        <Card title="Replay a game">
          <p class="small">Step through a log from this server or any other.</p>
          <OpenLogButton />
        </Card>
      </div>
      {editor?.source === "link" ? (
        <Reference book={book} rules={editor.table.rules} scored={editor.table.rules} />
      ) : (
        <Reference book={book} rules={choice.rules} scored={scoredBy(book, choice)} />
      )}
    </div>
  );
}

/** Return the table with only the changes that affect its scoring and are not half typed. */
function scoredBy(book: RuleBook, { table, changes }: RuleChoice) {
  const isWhole = (path: string) =>
    /^\d{1,5}$/.test(`${changes[path]}`) && +changes[path] % stepOf(book) === 0;
  const paths = ["pips", ...STRAIGHTS.map(({ path }) => path).filter(isWhole)];
  const kept = Object.entries(changes).filter(([path]) => paths.includes(path));
  return withChanges(table.rules, Object.fromEntries(kept));
}

/** The cards that explain `rules`. The server is asked only about `scored`. */
function Reference({ book, rules, scored }: { book: RuleBook; rules: Rules; scored: Rules }) {
  const { value } = useLoad(() => scoreSheet(book, scored), [JSON.stringify(scored)]);
  const sheet = isStandard(book, scored) ? standardSheet(book, scored) : value;
  return (
    <div class="stack">
      {sheet && (
        <HowToPlay sheet={{ ...sheet, rules: { ...rules, scoring: sheet.rules.scoring } }} />
      )}
      {sheet && <ScoringCard rules={book} sheet={sheet} />}
    </div>
  );
}
