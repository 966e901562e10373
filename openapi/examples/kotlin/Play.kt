// Plays a game against the AI through the generated Java SDK: PlayKt [URL]

import greed.ApiClient
import greed.ApiException
import greed.api.*
import greed.model.*

val WAIT = 30.toBigDecimal()

fun tell(event: Event, names: List<String?>) {
    when (val it = event.actualInstance) {
        is DiceRolled -> println("${names[it.seat]} rolls ${it.faces.joinToString(" ")}")
        is TurnBanked -> println("${names[it.seat]} banks ${it.points} and has ${it.score}")
        is GameFinished -> println("${it.winner?.let(names::get) ?: "Nobody"} wins: ${it.reason}")
        is UnknownEvent -> println("Skipped an event of the new type ${it.type}")
    }
}

/** Sets aside the dice that score most, and banks once the turn has 300 points. */
fun move(moves: MovesApi, id: String, turn: Turn) {
    val best = turn.options.firstOrNull()
    if (best != null && best.canBank && turn.points + best.points >= 300) {
        moves.bank(id, null, BankRequest().setAside(best.positions))
    } else {
        moves.roll(id, null, RollRequest().setAside(best?.positions))
    }
}

fun main(arguments: Array<String>) {
    val client = ApiClient()
    client.updateBaseUri(arguments.firstOrNull() ?: "http://127.0.0.1:8000")
    val key = AccountsApi(client).createAccount(CreateAccountRequest().name("Ada"), null).key
    client.setRequestInterceptor { it.header("Authorization", "Bearer $key") }
    val games = GamesApi(client)
    val moves = MovesApi(client)
    val events = EventsApi(client)

    val ada = PlayerRequest().kind(PlayerKind.HUMAN).name("Ada")
    val table = CreateGameRequest().players(listOf(ada, PlayerRequest().kind(PlayerKind.AI)))
    var game = games.createGame(table, null).game
    println("Game ${game.id} against the ${game.players[1].level} AI")

    var told = 0
    while (game.status != GameStatus.FINISHED) {
        game.turn?.let { if (it.seat == 0) move(moves, game.id, it) }
        game = games.getGame(game.id, null, WAIT, null, null)
        while (told < game.version) {
            val page = events.listEvents(game.id, told, null, null, null)
            for (event in page.events) tell(event, game.players.map { it.name })
            told = page.nextAfter
        }
    }

    val rules = RulesApi(client)
    for (rule in rules.rules.houseRules) println("Rule ${rule.name} is ${rule.default}")
    val dice = ScoreRequest().faces(List(3) { Face.E_BLUE })
    println("Three blue E score ${rules.scoreDice(dice).points}")

    val advice = AdviceApi(client)
    var review: Review? = null // It stays null after a 202, which means that it is not ready.
    while (review == null) review = advice.getReview(game.id, WAIT)
    println("The review grades ${review.decisions.size} decisions")

    val first = AccountsApi(client).listNotices(null, null, WAIT).notices[0]
    println("Notice ${first.number} is ${first.type} in ${first.gameId}")

    try {
        moves.roll(game.id, null, RollRequest())
    } catch (refused: ApiException) {
        val problem = client.objectMapper.readValue(refused.responseBody, Problem::class.java)
        println("One more roll gets ${problem.code}: ${problem.detail}")
    }
}
