// Starts Swagger UI, and keeps its forms filled in for the game that the reader is playing: the
// game's id, the token of the seat whose turn it is, and request bodies that are legal moves. It
// also fills in the key of an account that the reader creates.

const SAVED = "greed.docs";

let { table = null, accountKey = null } = restore() ?? {};
const filledIn = new Map();

const ui = SwaggerUIBundle({
  url: new URL("../openapi.json", document.currentScript.src).href,
  dom_id: "#spec",
  deepLinking: true,
  validatorUrl: null,
  plugins: [resetToFilledIn],
  onComplete() {
    if (table) fillIn();
    if (accountKey) ui.preauthorizeApiKey("accountKey", accountKey);
  },
  requestInterceptor: preferSeatToken,
  responseInterceptor(response) {
    if (!response.ok) return response;
    if (response.body) follow(response.body);
    followAccount(response);
    save();
    return response;
  },
});

// Makes Reset bring back the body that this page filled in, rather than the spec's example.
function resetToFilledIn() {
  const selectDefaultRequestBodyValue = (original) => (_state, path, method) =>
    filledIn.get(path) ?? original(path, method);
  return { statePlugins: { oas3: { wrapSelectors: { selectDefaultRequestBodyValue } } } };
}

// A move accepts either credential, and Swagger UI sends the key when it has both. But the account
// may hold no seat in this game, or several.
function preferSeatToken(request) {
  if (!request.headers?.Authorization) return request;
  const token = ui.authSelectors.authorized().getIn(["seatToken", "value"]);
  const isMove = request.method === "POST" && request.url.includes(`/games/${table?.game.id}/`);
  if (token && isMove && !request.url.endsWith("/join"))
    request.headers.Authorization = `Bearer ${token}`;
  return request;
}

function followAccount({ url, status, body }) {
  if (body?.key) {
    accountKey = body.key;
    ui.preauthorizeApiKey("accountKey", accountKey);
  } else if (status === 204 && url.endsWith("/v1/account")) {
    accountKey = null;
    ui.authActions.logout(["accountKey"]);
  }
}

function save() {
  try {
    sessionStorage.setItem(SAVED, JSON.stringify({ table, accountKey }));
  } catch {
    // Storage may be blocked. The page still works, but forgets everything on a reload.
  }
}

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
  if (known) update(table, game, reply.tokens);
  else if (table && game.rematch_of === table.game.id) followRematch(game, reply.tokens);
  else table = update({ game, tokens: {}, invite: reply.invite }, game, reply.tokens);
  fillIn();
}

function update(held, game, tokens = []) {
  if (game.version >= held.game.version) held.game = game;
  for (const { seat, token } of tokens) held.tokens[seat] = token;
  for (const { seat, kind } of held.game.players) if (kind === "open") delete held.tokens[seat];
  return held;
}

// Each player asks for a rematch with the finished game's id and token, so the forms keep that
// game until every seat that this page holds has asked.
function followRematch(game, tokens) {
  table.rematch = update(table.rematch ?? { game, tokens: {} }, game, tokens);
  if (yetToAsk(table) === undefined) table = table.rematch;
}

// In a rematch, everyone moves up one seat.
function yetToAsk({ rematch, tokens }) {
  const { players } = rematch.game;
  const open = players.filter((it) => it.kind === "open");
  return open.map((it) => (it.seat + 1) % players.length).find((seat) => seat in tokens);
}

function fillIn() {
  const { game, tokens, invite, rematch } = table;
  const seat = rematch ? yetToAsk(table) : nextSeat(game, tokens);
  if (seat === undefined) ui.authActions.logout(["seatToken"]);
  else ui.preauthorizeApiKey("seatToken", tokens[seat]);

  const best = game.turn?.options[0]?.positions;
  const toBank = game.turn?.options.find((it) => it.can_bank)?.positions;
  const bodies = {
    joinGame: { name: `Player ${game.players.findIndex((it) => it.kind === "open") + 1}`, invite },
    roll: { set_aside: best },
    setAside: { positions: best ?? [0] },
    bank: { set_aside: toBank },
  };
  ui.specSelectors.operations().forEach((operation) => {
    const where = [operation.get("path"), operation.get("method")];
    if (!where[0].includes("{game_id}")) return;
    setGameId(where, game.id);
    const body = bodies[operation.getIn(["operation", "operationId"])];
    if (body) setBody(where, JSON.stringify(body));
  });
  const token = seat === undefined ? "no token" : `seat ${seat}'s token`;
  const mustRoll = game.turn && !game.turn.can_bank && !toBank;
  const notes = [
    `Now using game ${game.id} and ${token}.`,
    mustRoll && "This turn cannot be banked yet, so roll.",
    rematch && "The rematch is waiting for this seat to ask too.",
  ];
  document.getElementById("seated").textContent = notes.filter(Boolean).join(" ");
}

// Of the seats that this page has tokens for, returns the one that plays now or next.
function nextSeat({ turn, players }, tokens) {
  const held = players.filter((it) => it.seat in tokens && !it.resigned).map((it) => it.seat);
  return held.find((seat) => seat >= (turn?.seat ?? 0)) ?? held[0] ?? Object.keys(tokens)[0];
}

function setGameId(where, id) {
  ui.specActions.changeParam(where, "game_id", "path", id);
  // Once an operation has been opened, Swagger UI keeps its values by parameter object, not by name.
  const opened = ui.specSelectors.specResolvedSubtree(["paths", ...where, "parameters"]);
  const parameter = opened?.find((it) => it.get("name") === "game_id");
  if (parameter) ui.specActions.changeParamByIdentity(where, parameter, id);
}

// Keeps what the reader has typed until the game needs a different body.
function setBody(pathMethod, value) {
  if (filledIn.get(pathMethod[0]) === value) return;
  filledIn.set(pathMethod[0], value);
  ui.oas3Actions.setRequestBodyValue({ value, pathMethod });
  // Without this, opening the operation would put its example back.
  ui.oas3Actions.setRetainRequestBodyValueFlag({ value: true, pathMethod });
}
