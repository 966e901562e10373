const ui = SwaggerUIBundle({
  url: new URL("../openapi.json", document.currentScript.src).href,
  dom_id: "#spec",
  deepLinking: true,
  validatorUrl: null,
  responseInterceptor(response) {
    if (response.ok && response.body?.tokens) sitDown(response.body);
    return response;
  },
});

// Saves copying the id into every operation, and the token into Authorize.
function sitDown({ game, tokens: [given] }) {
  if (given) ui.preauthorizeApiKey("seatToken", given.token);
  else ui.authActions.logout(["seatToken"]);
  ui.specSelectors.operations().forEach((operation) => {
    const where = [operation.get("path"), operation.get("method")];
    if (!where[0].includes("{game_id}")) return;
    ui.specActions.changeParam(where, "game_id", "path", game.id);
    // Once an operation has been opened, its values are kept by parameter and not by name.
    const opened = ui.specSelectors.specResolvedSubtree(["paths", ...where, "parameters"]);
    const parameter = opened?.find((it) => it.get("name") === "game_id");
    if (parameter) ui.specActions.changeParamByIdentity(where, parameter, game.id);
  });
  const seat = given ? `seat ${given.seat}'s token` : "no token";
  document.getElementById("seated").textContent = `Now using game ${game.id} and ${seat}.`;
}
