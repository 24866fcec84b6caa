// Package llm is the one place that speaks to a model. It asks only with the user's consent, tests the
// spending limits before each call, books what the call took, and stores the answer so that it is paid for once.
//
// [Ask] gets one structured answer, and [Client.Converse] lets a model use tools.
package llm

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
)

// Tier is a class of model. The settings give it a name.
type Tier uint8

// The tiers, the cheaper first.
const (
	Sonnet Tier = iota
	Opus
)

// Client is safe for concurrent use.
type Client struct {
	settings config.Models
	ledger   Ledger
	messages anthropic.MessageService
}

// New connects to nothing yet.
func New(settings config.Models, ledger Ledger) *Client {
	// The SDK's own variables and profiles could send pages elsewhere than the settings say. Retries are the caller's.
	sdk := anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithoutOpenTelemetry(), option.WithMaxRetries(0),
		option.WithBaseURL(settings.BaseURL), option.WithAPIKey(settings.Key), option.WithRequestTimeout(settings.Timeout.Duration))
	return &Client{settings, ledger, sdk.Messages}
}

// On reports whether models may be asked. A nil Client is off.
func (c *Client) On() bool { return c != nil && c.settings.On() }

func (c *Client) model(tier Tier) config.Model {
	if tier == Opus {
		return c.settings.Opus
	}
	return c.settings.Sonnet
}

// thinkingTokens is what each try adds to the answer's room, since thinking counts toward max_tokens.
// The second try is made only if the first was cut off.
var thinkingTokens = [...]int64{8192, 24_576}

// call gets one whole message, from the ledger if it is there. admit may refuse a try by what the tries before it
// have cost, and by the most that it can cost itself. A replayed message comes with the usage that it once had.
func (c *Client) call(ctx context.Context, r Request, params anthropic.MessageNewParams, admit func(spent, most config.Dollars) error) (message *anthropic.Message, spend store.Spend, err error) {
	body, err := json.Marshal(params)
	if err != nil {
		return nil, spend, err
	}
	// The room for thinking is no part of the key: a whole answer is as good whichever try gave it.
	key := fmt.Sprintf("%x", sha256.Sum256(append([]byte(c.settings.BaseURL+"\n"), body...)))
	model, answerTokens := c.model(r.Tier), params.MaxTokens
	for _, thinking := range thinkingTokens {
		params.MaxTokens = answerTokens + thinking
		most := worstCost(model, body, params.MaxTokens)
		if err = admit(spend.Cost, most); err != nil {
			return nil, spend, err
		}
		if message, err = c.replay(ctx, key); err == nil && message == nil {
			message, err = c.send(ctx, r, params, key, most)
		}
		if err != nil {
			return nil, spend, err
		}
		spend = spend.Plus(store.Spend{Calls: 1, Usage: usageOf(model, message.Usage)})
		if message.StopReason != anthropic.StopReasonMaxTokens {
			break
		}
	}
	return message, spend, stopError(message.StopReason)
}

// replay gives nil unless a whole answer is stored. Earlier releases stored the others too.
func (c *Client) replay(ctx context.Context, key string) (*anthropic.Message, error) {
	stored, err := c.ledger.Answer(ctx, key)
	if err != nil || stored == "" {
		return nil, err
	}
	message := new(anthropic.Message)
	if err := json.Unmarshal([]byte(stored), message); err != nil || !isWhole(message) {
		return nil, err
	}
	return message, nil
}

func isWhole(message *anthropic.Message) bool { return stopError(message.StopReason) == nil }

func (c *Client) send(ctx context.Context, r Request, params anthropic.MessageNewParams, key string, most config.Dollars) (*anthropic.Message, error) {
	model, now := c.model(r.Tier), store.At(time.Now())
	call := store.Call{At: now, Document: r.Document, Purpose: r.Purpose, Model: model.Name, Usage: store.Usage{Cost: most}}
	id, err := c.ledger.Reserve(ctx, call, func(day, document config.Dollars) error { return c.withinLimits(call, day, document) })
	if err != nil {
		return nil, err
	}
	message, err := c.messages.New(ctx, params)
	// What has been paid for is booked even if the caller has given up meanwhile.
	booking := context.WithoutCancel(ctx)
	if err == nil && (message == nil || message.StopReason == "") {
		err = errors.New("the answer is no message")
	}
	if err == nil {
		answer := ""
		if isWhole(message) {
			answer = message.RawJSON()
		}
		return message, c.ledger.Settle(booking, id, usageOf(model, message.Usage), key, answer)
	}
	if costsNothing(err) {
		if err := c.ledger.Release(booking, id); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return nil, classify(model.Name, err)
}
