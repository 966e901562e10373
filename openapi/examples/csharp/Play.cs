// Plays a game against the AI through the generated SDK: Play [URL]

using Greed.Api;
using Greed.Client;
using Greed.Extensions;
using Greed.Model;
using Microsoft.Extensions.DependencyInjection;

var url = new Uri(args.FirstOrDefault() ?? "http://127.0.0.1:8000");
var anyone = Connect("none").GetRequiredService<IAccountsApi>();
var me = Connect(Created(await anyone.CreateAccountAsync(new CreateAccountRequest("Ada"))).Key);
var games = me.GetRequiredService<IGamesApi>();
var moves = me.GetRequiredService<IMovesApi>();
var events = me.GetRequiredService<IEventsApi>();

var table = new CreateGameRequest([new(PlayerKind.Human, name: "Ada"), new(PlayerKind.Ai)]);
var game = Created(await games.CreateGameAsync(table)).Game;
Console.WriteLine($"Game {game.Id} against the {game.Players[1].Level} AI");

for (var told = 0; game.Status != GameStatus.Finished;)
{
    if (game.Turn is { Seat: 0 } turn) await Move(turn);
    game = Ok(await games.GetGameAsync(game.Id, wait: 30));
    while (told < game.VarVersion)
    {
        var page = Ok(await events.ListEventsAsync(game.Id, after: told));
        page.Events.ForEach(Tell);
        told = page.NextAfter;
    }
}

var rules = me.GetRequiredService<IRulesApi>();
foreach (var rule in Ok(await rules.GetRulesAsync()).HouseRules)
    Console.WriteLine($"Rule {rule.Name} is {rule.Default}");
var dice = new ScoreRequest(new List<Face> { Face.E_BLUE, Face.E_BLUE, Face.E_BLUE });
Console.WriteLine($"Three blue E score {Ok(await rules.ScoreDiceAsync(dice)).Points}");

var advice = me.GetRequiredService<IAdviceApi>();
IGetReviewApiResponse review;
do review = await advice.GetReviewAsync(game.Id, wait: 30); while (review.IsAccepted);
Console.WriteLine($"The review grades {Ok(review).Decisions.Count} decisions");

var first = Ok(await me.GetRequiredService<IAccountsApi>().ListNoticesAsync(wait: 30)).Notices[0];
Console.WriteLine($"Notice {first.Number} is {first.Type} in {first.GameId}");

var problem = (await moves.RollAsync(game.Id)).Conflict()!;
Console.WriteLine($"One more roll gets {problem.Code}: {problem.Detail}");

ServiceProvider Connect(string key)
{
    var services = new ServiceCollection();
    services.AddApi(api => api
        .AddTokens(new BearerToken(key, timeout: TimeSpan.FromMilliseconds(1)))
        .AddApiHttpClients(client: http => http.BaseAddress = url));
    return services.BuildServiceProvider();
}

static T Ok<T>(IOk<T?> reply) => reply.Ok() ?? throw Failure(reply);

static T Created<T>(ICreated<T?> reply) => reply.Created() ?? throw Failure(reply);

static HttpRequestException Failure(IApiResponse reply) =>
    new($"{reply.RequestUri} answered {(int)reply.StatusCode}. {reply.RawContent}");

// Sets aside the dice that score most, and banks once the turn has 300 points.
async Task Move(Turn turn)
{
    var best = turn.Options.FirstOrDefault();
    if (best is { CanBank: true } && turn.Points + best.Points >= 300)
        Ok(await moves.BankAsync(game.Id, bankRequest: new BankRequest(setAside: best.Positions)));
    else
        Ok(await moves.RollAsync(game.Id, rollRequest: new RollRequest(setAside: best?.Positions)));
}

void Tell(Event any)
{
    if (any.DiceRolled is { } rolled)
    {
        var faces = string.Join(" ", rolled.Faces.Select(FaceValueConverter.ToJsonValue));
        Console.WriteLine($"{Name(rolled.Seat)} rolls {faces}");
    }
    if (any.TurnBanked is { } banked)
        Console.WriteLine($"{Name(banked.Seat)} banks {banked.Points} and has {banked.Score}");
    if (any.GameFinished is { } finished)
        Console.WriteLine($"{Name(finished.Winner)} wins: {finished.Reason}");
    if (any.UnknownEvent is { } unknown)
        Console.WriteLine($"Skipped an event of the new type {unknown.Type}");
}

string? Name(int? seat) => seat is { } taken ? game.Players[taken].Name : "Nobody";
