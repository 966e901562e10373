// Plays a game against the AI through the generated SDK: play-go [URL]
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"example.com/sdk/greed"
)

// must returns the reply, or stops the program with the status and the error.
func must[T any](reply T, response *http.Response, err error) T {
	if err != nil && response != nil {
		log.Fatal(response.Request.URL, " answered ", response.Status, ". ", explain(err))
	} else if err != nil {
		log.Fatal(explain(err))
	}
	return reply
}

func explain(err error) string {
	var refused *greed.GenericOpenAPIError
	if errors.As(err, &refused) {
		if problem, ok := refused.Model().(greed.Problem); ok {
			return problem.Code + ": " + problem.Detail
		}
		return string(refused.Body())
	}
	return fmt.Sprint(err)
}

func tell(event greed.Event, players []greed.Player) {
	switch it := event.GetActualInstance().(type) {
	case *greed.DiceRolled:
		fmt.Println(players[it.Seat].GetName(), "rolls", strings.Trim(fmt.Sprint(it.Faces), "[]"))
	case *greed.TurnBanked:
		fmt.Println(players[it.Seat].GetName(), "banks", it.Points, "and has", it.Score)
	case *greed.GameFinished:
		winner := "Nobody"
		if seat := it.Winner.Get(); seat != nil {
			winner = players[*seat].GetName()
		}
		fmt.Println(winner, "wins:", it.Reason)
	case nil:
		fmt.Println("Skipped an event of a new type")
	}
}

// move sets aside the dice that score most, and banks once the turn has 300 points.
func move(me context.Context, moves *greed.MovesAPIService, id string, turn *greed.Turn) {
	var keep []int32
	if len(turn.Options) > 0 {
		best := turn.Options[0]
		if keep = best.Positions; best.CanBank && turn.Points+best.Points >= 300 {
			must(moves.Bank(me, id).BankRequest(greed.BankRequest{SetAside: keep}).Execute())
			return
		}
	}
	must(moves.Roll(me, id).RollRequest(greed.RollRequest{SetAside: keep}).Execute())
}

func main() {
	config := greed.NewConfiguration()
	config.Servers[0].URL = "http://127.0.0.1:8000"
	if len(os.Args) > 1 {
		config.Servers[0].URL = os.Args[1]
	}
	api, anyone := greed.NewAPIClient(config), context.Background()
	ada := greed.CreateAccountRequest{Name: "Ada"}
	key := must(api.AccountsAPI.CreateAccount(anyone).CreateAccountRequest(ada).Execute()).Key
	me := context.WithValue(anyone, greed.ContextAccessToken, key)

	seats := []greed.PlayerRequest{{Kind: "human"}, {Kind: "ai"}}
	seats[0].SetName(ada.Name)
	table := greed.CreateGameRequest{Players: seats}
	game := &must(api.GamesAPI.CreateGame(me).CreateGameRequest(table).Execute()).Game
	fmt.Println("Game", game.Id, "against the", game.Players[1].GetLevel(), "AI")

	for told := int32(0); game.Status != "finished"; {
		if turn := game.Turn.Get(); turn != nil && turn.Seat == 0 {
			move(me, api.MovesAPI, game.Id, turn)
		}
		game = must(api.GamesAPI.GetGame(me, game.Id).Wait(30).Execute())
		for told < game.Version {
			page := must(api.EventsAPI.ListEvents(me, game.Id).After(told).Execute())
			for _, event := range page.Events {
				tell(event, game.Players)
			}
			told = page.NextAfter
		}
	}

	rules := must(api.RulesAPI.GetRules(me).Execute())
	for _, rule := range rules.HouseRules {
		fmt.Println("Rule", rule.Name, "is", rule.Default)
	}
	dice := greed.ScoreRequest{Faces: []greed.Face{"e_blue", "e_blue", "e_blue"}}
	score := must(api.RulesAPI.ScoreDice(me).ScoreRequest(dice).Execute())
	fmt.Println("Three blue E score", score.GetPoints())

	var review *greed.Review
	for review == nil { // It stays nil after a 202, which means that the review is not ready.
		review = must(api.AdviceAPI.GetReview(me, game.Id).Wait(30).Execute())
	}
	fmt.Println("The review grades", len(review.Decisions), "decisions")

	first := must(api.AccountsAPI.ListNotices(me).Wait(30).Execute()).Notices[0]
	fmt.Println("Notice", first.Number, "is", first.Type, "in", first.GameId)

	_, _, err := api.MovesAPI.Roll(me, game.Id).Execute()
	fmt.Println("One more roll gets", explain(err))
}
