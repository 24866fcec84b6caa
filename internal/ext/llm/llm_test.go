package llm

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
	"beleg/internal/testkit/llmtest"
)

type colour struct {
	Name string `json:"name" jsonschema:"enum=red,enum=blue"`
}

var question = Request{Document: "d", Purpose: "test", System: "Name the colour.", Content: []Part{Text("sky"), PNG(make([]byte, 1<<20))}}

func start(t *testing.T, replies ...llmtest.Reply) (*Client, *llmtest.Server, *Memory) {
	server, ledger := llmtest.Start(t, llmtest.Script(replies...)), &Memory{}
	return New(server.Settings(), ledger), server, ledger
}

func TestAnAnswerIsPaidForOnce(t *testing.T) {
	reply := llmtest.JSON(colour{"blue"})
	reply.Usage = llmtest.Usage{Input: 1000, Output: 100, CacheRead: 5000, CacheWrite: 400}
	client, server, ledger := start(t, reply)
	for range 2 {
		if got, err := Ask[colour](t.Context(), client, question); err != nil || got.Name != "blue" {
			t.Fatalf("got %v, %v", got, err)
		}
	}
	want := store.Spend{Calls: 1, Usage: store.Usage{Input: 1000, Output: 100, CacheRead: 5000, CacheWrite: 400, Cost: 2000 + 1000 + 1000 + 1000}}
	if got := ledger.Spend(); got != want {
		t.Errorf("booked %+v, want %+v", got, want)
	}
	sent := server.Requests()[0]
	if sent.System[0].CacheControl == nil || len(sent.Pictures()) != 1 || sent.Text() != "sky" || !strings.Contains(sent.Body, `"enum":["red","blue"]`) {
		t.Errorf("the request lacks the cache mark, the picture, the text or the schema: %.300s", sent.Body)
	}
}

func TestNothingIsSentWithoutConsentKeyOrMoney(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*config.Models)
		want   error
	}{
		"consent":  {func(m *config.Models) { m.Enabled = false }, ErrOff},
		"key":      {func(m *config.Models) { m.Key = "" }, ErrOff},
		"day":      {func(m *config.Models) { m.DailyLimit.Dollars = config.Dollar / 100 }, ErrLimit},
		"document": {func(m *config.Models) { m.DocumentLimit.Dollars = config.Dollar / 100 }, ErrLimit},
	} {
		client, server, _ := start(t)
		c.change(&client.settings)
		_, err := Ask[colour](t.Context(), client, question)
		if _, retried := errors.AsType[*retry.Error](err); !errors.Is(err, c.want) || retried || len(server.Requests()) > 0 {
			t.Errorf("%s: got %v after %d requests", name, err, len(server.Requests()))
		}
	}
}

func TestASpentDayWaitsForTheNext(t *testing.T) {
	dear := llmtest.JSON(colour{"red"})
	dear.Usage.Output = 1_999_000
	client, _, _ := start(t, dear)
	if _, err := Ask[colour](t.Context(), client, question); err != nil {
		t.Fatal(err)
	}
	_, err := Ask[colour](t.Context(), client, Request{Content: []Part{Text("grass")}})
	if temporary, ok := errors.AsType[*retry.Error](err); !ok || !errors.Is(err, ErrLimit) || temporary.NotBefore.UTC().Format(time.TimeOnly) != "00:00:00" {
		t.Errorf("got %v", err)
	}
}

func TestEachFailureHasItsClass(t *testing.T) {
	busy := llmtest.Error(429)
	busy.RetryAfter = 30
	for name, c := range map[string]struct {
		reply llmtest.Reply
		want  error // nil for a retry.Error
		paid  bool
	}{
		"429": {busy, nil, false}, "overload": {llmtest.Error(529), nil, false}, "timeout": {llmtest.Hang(), nil, true},
		"key": {llmtest.Error(401), ErrRejected, false}, "model": {llmtest.Error(404), ErrRejected, false},
		"refusal": {llmtest.Refusal(), ErrRefused, true}, "cut off": {llmtest.CutOff(`{"name":"red"}`), ErrCutOff, true},
		"prose": {llmtest.Text("Blue."), ErrMalformed, true}, "no field": {llmtest.Text("{}"), ErrMalformed, true},
	} {
		_, server, ledger := start(t, c.reply, c.reply)
		settings := server.Settings()
		if name == "timeout" {
			settings.Timeout.Duration = 200 * time.Millisecond
		}
		_, err := Ask[colour](t.Context(), New(settings, ledger), question)
		temporary, retried := errors.AsType[*retry.Error](err)
		if retried != (c.want == nil) || !retried && !errors.Is(err, c.want) || retried && temporary.NotBefore.IsZero() == (name == "429") {
			t.Errorf("%s: got %v", name, err)
		}
		if paid := ledger.Spend().Cost > 0; paid != c.paid {
			t.Errorf("%s: booked %+v", name, ledger.Spend())
		}
	}
}

func TestOnlyAWholeAnswerIsReplayed(t *testing.T) {
	cut := llmtest.CutOff(`{"na`)
	client, server, ledger := start(t, cut, cut, llmtest.Refusal(), cut, llmtest.JSON(colour{"blue"}), llmtest.JSON(colour{"red"}))
	ask := func(want string, wantErr error, requests int) {
		t.Helper()
		if got, err := Ask[colour](t.Context(), client, question); got.Name != want || !errors.Is(err, wantErr) || len(server.Requests()) != requests {
			t.Fatalf("got %v, %v after %d requests", got, err, len(server.Requests()))
		}
	}
	ask("", ErrCutOff, 2)
	ask("", ErrRefused, 3)
	ask("blue", nil, 5)
	ask("blue", nil, 5)
	if sent := server.Requests(); sent[0].MaxTokens <= defaultAnswerTokens || sent[1].MaxTokens <= sent[0].MaxTokens || ledger.Spend().Calls != 5 {
		t.Errorf("room for %d and then %d tokens; booked %+v", sent[0].MaxTokens, sent[1].MaxTokens, ledger.Spend())
	}
	for key, answer := range ledger.answers { // as an earlier release has left it
		ledger.answers[key] = strings.Replace(answer, "end_turn", "max_tokens", 1)
	}
	ask("red", nil, 6)
}

func TestASpendLimitIsQuotaWhateverItsStatus(t *testing.T) {
	for _, reply := range []llmtest.Reply{
		llmtest.Failure(400, "", "Your credit balance is too low to access the Anthropic API."),
		llmtest.Failure(400, "", "You have reached your specified API usage limits."),
		llmtest.Error(402), llmtest.Failure(429, "enforced_spend_limit_reached", "No."),
	} {
		client, _, ledger := start(t, reply)
		_, err := Ask[colour](t.Context(), client, question)
		if until, ok := WaitsForQuota(err); !ok || time.Until(until) < quotaPause/2 || Exhausted(err) || ledger.Spend().Calls > 0 {
			t.Errorf("got %v, until %v", err, until)
		}
	}
}

func TestAConversationUsesToolsWithinItsBounds(t *testing.T) {
	client, server, ledger := start(t,
		llmtest.ToolUse("show", map[string]int{"size": 1}), llmtest.ToolUse("paint", colour{}), llmtest.ToolUse("show", colour{"red"}), llmtest.Text("Seen."))
	show := NewTool("show", "Shows a colour.", func(_ context.Context, c colour) (Result, error) {
		return Result{Content: []Part{Text(c.Name), PNG([]byte("picture"))}}, nil
	})
	for _, c := range []struct {
		loop  Loop
		want  error
		turns int
	}{
		{Loop{[]Tool{show}, 9, config.Dollar / 100}, ErrLimit, 0},
		{Loop{[]Tool{show}, 2, config.Dollar}, ErrTurns, 2},
		{Loop{[]Tool{show}, 9, config.Dollar}, nil, 4},
	} {
		talk, err := client.Converse(t.Context(), question, c.loop)
		if !errors.Is(err, c.want) || talk.Spend.Calls != c.turns || ledger.Spend() != talk.Spend || (err == nil) != (talk.Text == "Seen.") {
			t.Fatalf("got %+v, %v; want %d turns, %v", talk, err, c.turns, c.want)
		}
	}
	sent := server.Requests()
	if !strings.Contains(sent[1].Text(), `"name" is missing`) || !strings.Contains(sent[2].Text(), "no tool") ||
		sent[3].Text() != "red" || len(sent[3].Pictures()) != 1 || !strings.Contains(sent[3].Body, `"signature":"signed"`) {
		t.Errorf("the tools' results were %q, %q and %q", sent[1].Text(), sent[2].Text(), sent[3].Text())
	}
}
