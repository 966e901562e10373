// Keeps the forms filled in for the game being played: its id, the token of the seat on turn, and
// bodies that the rules will take.

const SAVED = "greed.docs";

let table = restore();
const filledIn = new Map();

const ui = SwaggerUIBundle({
  url: new URL("../openapi.json", document.currentScript.src).href,
  dom_id: "#spec",
  deepLinking: true,
  validatorUrl: null,
  onComplete: () => table && fillIn(),
  responseInterceptor(response) {
    if (response.ok && response.body) follow(response.body);
    return response;
  },
});

function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(SAVED));
  } catch {
    return null;
  }
}

function follow(reply) {
  const game = reply.game ?? reply;
  const known = table !== null && game.id === table.game.id;
  if (!known && !reply.tokens) return;
  if (!known) table = { game, tokens: {}, invite: reply.invite };
  if (game.version >= table.game.version) table.game = game;
  for (const { seat, token } of reply.tokens ?? []) table.tokens[seat] = token;
  for (const { seat, kind } of table.game.players) if (kind === "open") delete table.tokens[seat];
  fillIn();
  try {
    sessionStorage.setItem(SAVED, JSON.stringify(table));
  } catch {
    // Without storage, only a reload loses the game.
  }
}

function fillIn() {
  const { game, tokens, invite } = table;
  const seat = nextSeat(game, tokens);
  if (seat === undefined) ui.authActions.logout(["seatToken"]);
  else ui.preauthorizeApiKey("seatToken", tokens[seat]);

  const best = game.turn?.options[0]?.positions;
  const bodies = {
    joinGame: { name: `Player ${game.players.findIndex((it) => it.kind === "open") + 1}`, invite },
    roll: { set_aside: best },
    setAside: { positions: best ?? [0] },
    bank: { set_aside: best },
  };
  ui.specSelectors.operations().forEach((operation) => {
    const where = [operation.get("path"), operation.get("method")];
    if (!where[0].includes("{game_id}")) return;
    setGameId(where, game.id);
    const body = bodies[operation.getIn(["operation", "operationId"])];
    if (body) setBody(where, JSON.stringify(body));
  });
  const token = seat === undefined ? "no token" : `seat ${seat}'s token`;
  document.getElementById("seated").textContent = `Now using game ${game.id} and ${token}.`;
}

// Of the seats held here, the one on turn or else the next to be.
function nextSeat({ turn, players }, tokens) {
  const held = players.filter((it) => it.seat in tokens && !it.resigned).map((it) => it.seat);
  return held.find((seat) => seat >= (turn?.seat ?? 0)) ?? held[0] ?? Object.keys(tokens)[0];
}

function setGameId(where, id) {
  ui.specActions.changeParam(where, "game_id", "path", id);
  // Once an operation has been opened, its values are kept by parameter and not by name.
  const opened = ui.specSelectors.specResolvedSubtree(["paths", ...where, "parameters"]);
  const parameter = opened?.find((it) => it.get("name") === "game_id");
  if (parameter) ui.specActions.changeParamByIdentity(where, parameter, id);
}

// What the reader has typed stays until the game calls for another body.
function setBody(pathMethod, value) {
  if (filledIn.get(pathMethod[0]) === value) return;
  filledIn.set(pathMethod[0], value);
  ui.oas3Actions.setRequestBodyValue({ value, pathMethod });
  // Otherwise opening the operation puts its example back.
  ui.oas3Actions.setRetainRequestBodyValueFlag({ value: true, pathMethod });
}
