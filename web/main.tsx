// The web table's entry point. app/router.tsx says which screen each link opens.
//
// Shared by the screens:
//   app/       the router, the client, and loading on demand
//   game/      a game's log, seats, links and local storage
//   board/     the felt, the dice, the scores and the narration
//   ui/        general components, hooks and formatting
//   styles/    the CSS. index.css loads at once, and on-demand.css with any other screen.
//
// The screens:
//   home/      the first page
//   account/   the account, its games, its record and its notices
//   table/     a live game
//   sheet/     a live game with real dice: the score sheet, the entry pad and the TV view
//   postgame/  what follows a game: Play again and the dice check
//   study/     the study screen: replay, graph and review
//   practice/  retrying mistakes, and the strategy card
//   league/    the standings of a league

import { render } from "preact";
import { NewsLink } from "./account/news-link.js";
import { Router } from "./app/router.js";
import { ignoreStrayTaps } from "./ui/double-tap.js";
import { Messages } from "./ui/messages.js";

ignoreStrayTaps();
render(
  <>
    <NewsLink />
    <Router />
    <Messages />
  </>,
  document.getElementById("app") as HTMLElement,
);
