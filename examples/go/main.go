// This example sends a message and prints the run as it happens, through a client that genqlient writes.
package main

//go:generate go run github.com/Khan/genqlient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/Khan/genqlient/graphql"
)

func main() {
	if err := send(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func send(ctx context.Context, arguments []string) error {
	if len(arguments) != 2 {
		return errors.New("usage: go run ./examples/go CONVERSATION_ID TEXT")
	}
	endpoint, token := cmp.Or(os.Getenv("ROUSE_SERVER"), "http://127.0.0.1:4780")+"/graphql", bearer(os.Getenv("ROUSE_TOKEN"))
	sent, err := SendMessage(ctx, graphql.NewClient(endpoint, token), arguments[0], arguments[1])
	if err != nil {
		return err
	}
	for _, run := range sent.SendMessage.Runs {
		socket := graphql.NewClientUsingWebSocket(strings.Replace(endpoint, "http", "ws", 1), token)
		if err := watch(ctx, socket, run.Id); err != nil {
			return err
		}
	}
	return nil
}

func watch(ctx context.Context, socket graphql.WebSocketClient, runID string) error {
	// This closes the socket. The client's own Close races with the end of a subscription.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	broken, err := socket.Start(ctx)
	if err != nil {
		return err
	}
	results, _, err := FollowRun(ctx, socket, runID)
	if err != nil {
		return err
	}
	for {
		select {
		case err := <-broken:
			return err
		case result := <-results:
			if result.Data == nil {
				return fmt.Errorf("the subscription ended early: %w", result.Errors)
			}
			switch event := result.Data.RunEvents.(type) {
			case *EventTextEvent:
				show(event.Text)
			case *EventToolCallEvent:
				show("\n[" + event.Name + "]\n")
			case *EventErrorEvent:
				show("\n[error: " + event.Message + "]\n")
			case *EventDoneEvent:
				show("\n[" + string(event.Status) + "]\n")
				if event.Status != RunStatusCompleted {
					return errors.New("the run failed")
				}
				return nil
			}
		}
	}
}

var controlCharacter = regexp.MustCompile(`[^\P{Cc}\n\t]`)

// show keeps an agent's words from controlling the terminal.
func show(text string) { fmt.Print(controlCharacter.ReplaceAllString(text, "")) }
