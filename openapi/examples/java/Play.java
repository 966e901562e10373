import greed.ApiClient;
import greed.ApiException;
import greed.api.*;
import greed.model.*;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** Plays a game against the AI through the generated SDK: Play [URL] */
public class Play {
  static final BigDecimal WAIT = BigDecimal.valueOf(30);

  static void tell(Event event, List<Player> players) {
    Object any = event.getActualInstance();
    if (any instanceof DiceRolled it) {
      var faces = it.getFaces().stream().map(Face::getValue).collect(Collectors.joining(" "));
      System.out.println(players.get(it.getSeat()).getName() + " rolls " + faces);
    } else if (any instanceof TurnBanked it) {
      var name = players.get(it.getSeat()).getName();
      System.out.println(name + " banks " + it.getPoints() + " and has " + it.getScore());
    } else if (any instanceof GameFinished it) {
      var winner = it.getWinner() == null ? "Nobody" : players.get(it.getWinner()).getName();
      System.out.println(winner + " wins: " + it.getReason());
    } else if (any instanceof UnknownEvent it) {
      System.out.println("Skipped an event of the new type " + it.getType());
    }
  }

  /** Sets aside the dice that score most, and banks once the turn has 300 points. */
  static void move(MovesApi moves, String id, Turn turn) throws ApiException {
    var best = turn.getOptions().isEmpty() ? null : turn.getOptions().get(0);
    if (best != null && best.getCanBank() && turn.getPoints() + best.getPoints() >= 300) {
      moves.bank(id, null, new BankRequest().setAside(best.getPositions()));
    } else {
      moves.roll(id, null, new RollRequest().setAside(best == null ? null : best.getPositions()));
    }
  }

  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments.length > 0 ? arguments[0] : "http://127.0.0.1:8000");
    var ada = new CreateAccountRequest().name("Ada");
    var key = new AccountsApi(client).createAccount(ada, null).getKey();
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + key));
    var games = new GamesApi(client);
    var moves = new MovesApi(client);
    var events = new EventsApi(client);

    var table = new CreateGameRequest()
        .addPlayersItem(new PlayerRequest().kind(PlayerKind.HUMAN).name("Ada"))
        .addPlayersItem(new PlayerRequest().kind(PlayerKind.AI));
    var game = games.createGame(table, null).getGame();
    var id = game.getId();
    System.out.println("Game " + id + " against the " + game.getPlayers().get(1).getLevel() + " AI");

    for (int told = 0; game.getStatus() != GameStatus.FINISHED; ) {
      if (game.getTurn().getSeat() == 0) move(moves, id, game.getTurn());
      game = games.getGame(id, null, WAIT, null, null);
      while (told < game.getVersion()) {
        var page = events.listEvents(id, told, null, null, null);
        for (var event : page.getEvents()) tell(event, game.getPlayers());
        told = page.getNextAfter();
      }
    }

    var rules = new RulesApi(client);
    for (var rule : rules.getRules().getHouseRules()) {
      System.out.println("Rule " + rule.getName() + " is " + rule.getDefault());
    }
    var dice = new ScoreRequest().faces(List.of(Face.E_BLUE, Face.E_BLUE, Face.E_BLUE));
    System.out.println("Three blue E score " + rules.scoreDice(dice).getPoints());

    var advice = new AdviceApi(client);
    Review review = null; // It stays null after a 202, which means that it is not ready.
    while (review == null) review = advice.getReview(id, WAIT);
    System.out.println("The review grades " + review.getDecisions().size() + " decisions");

    var first = new AccountsApi(client).listNotices(null, null, WAIT).getNotices().get(0);
    System.out.println(
        "Notice " + first.getNumber() + " is " + first.getType() + " in " + first.getGameId());

    try {
      moves.roll(id, null, new RollRequest());
    } catch (ApiException refused) {
      var problem = client.getObjectMapper().readValue(refused.getResponseBody(), Problem.class);
      System.out.println("One more roll gets " + problem.getCode() + ": " + problem.getDetail());
    }
  }
}
