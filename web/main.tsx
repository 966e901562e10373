// The web table's entry point. app/router.tsx says which screen each link opens.
//
// app/       the router, the client, and the messages that every screen shows
// game/      game state, seats and local storage
// ui/        components that several screens share
// account/   the account, its games, its record and its notices
// home/      the first page
// table/     a live game
// league/    the standings of a league
// postgame/  what follows a game: Play again and the dice check
// study/     the study screen: replay, graph and review
// practice/  retrying mistakes, and the strategy card

import { render } from "preact";
import { NewsLink } from "./account/news-link.js";
import { Router } from "./app/router.js";
import { Messages } from "./ui/messages.js";

render(
  <>
    <NewsLink />
    <Router />
    <Messages />
  </>,
  document.getElementById("app") as HTMLElement,
);
