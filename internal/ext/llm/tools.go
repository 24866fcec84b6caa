package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
)

// ErrTurns is a conversation that had not ended after its last turn.
var ErrTurns = errors.New("the model used up its turns")

// Tool is something that a model may call.
type Tool struct {
	param anthropic.ToolParam
	run   func(context.Context, json.RawMessage) (Result, error)
}

// Result is what a tool tells the model.
type Result struct {
	Content []Part
	// Failed marks a mistake of the model's, which it may mend.
	Failed bool
	// Done ends the conversation.
	Done bool
}

// Say makes a Result of a text.
func Say(format string, args ...any) Result {
	return Result{Content: []Part{Text(fmt.Sprintf(format, args...))}}
}

// Fail makes one that tells the model of its mistake.
func Fail(format string, args ...any) Result {
	return Result{Content: []Part{Text(fmt.Sprintf(format, args...))}, Failed: true}
}

// NewTool makes a tool whose input is the struct T. An error of run ends the conversation and is not shown to the model.
func NewTool[T any](name, description string, run func(context.Context, T) (Result, error)) Tool {
	schema := schemaOf[T]()
	input := anthropic.ToolInputSchemaParam{Properties: schema["properties"], ExtraFields: map[string]any{"additionalProperties": false}}
	required, _ := schema["required"].([]any)
	for _, field := range required {
		input.Required = append(input.Required, fmt.Sprint(field))
	}
	return Tool{anthropic.ToolParam{Name: name, Description: anthropic.String(description), InputSchema: input},
		func(ctx context.Context, text json.RawMessage) (Result, error) {
			value, err := decode[T](schema, text)
			if err != nil {
				return Fail("The input does not fit the schema: %v", err), nil
			}
			return run(ctx, value)
		}}
}

// Loop gives a conversation its tools and its bounds, both of which must be set.
type Loop struct {
	Tools    []Tool
	MaxTurns int
	// Budget is never exceeded: a turn that might do so is not taken.
	Budget config.Dollars
}

// Conversation is what came of [Client.Converse], also where that ended in an error.
type Conversation struct {
	// Text is the last that the model said.
	Text string
	// Spend counts replayed turns too, so that a conversation that is run again ends where it ended before.
	Spend store.Spend
}

// Converse asks, runs the tools that the model calls, and asks again, until the model calls none or a tool is Done.
// While the tools answer as before, a conversation that was broken off is replayed at no cost.
func (c *Client) Converse(ctx context.Context, r Request, loop Loop) (talk Conversation, err error) {
	if !c.On() {
		return talk, ErrOff
	}
	params := c.params(r)
	params.CacheControl = anthropic.NewCacheControlEphemeralParam() // each turn reads the ones before from the cache
	for _, tool := range loop.Tools {
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: &tool.param})
	}
	for range loop.MaxTurns {
		message, spend, err := c.call(ctx, r, params, func(spent, most config.Dollars) error {
			if spent += talk.Spend.Cost; spent+most > loop.Budget {
				return fmt.Errorf("%w: the conversation has %s, %s is spent, and the next turn may cost %s", ErrLimit, loop.Budget, spent, most)
			}
			return nil
		})
		if talk.Spend = talk.Spend.Plus(spend); message != nil {
			talk.Text = textOf(message)
		}
		if err != nil {
			return talk, err
		}
		results, err := loop.answer(ctx, message)
		if err != nil || len(results) == 0 {
			return talk, err
		}
		params.Messages = append(params.Messages, message.ToParam(), anthropic.NewUserMessage(results...))
	}
	return talk, ErrTurns
}

// answer runs the tools that a message calls, in order. It gives no results if the conversation is over.
func (l Loop) answer(ctx context.Context, message *anthropic.Message) (results []anthropic.ContentBlockParamUnion, err error) {
	for _, use := range message.Content {
		if use.Type != "tool_use" {
			continue
		}
		result := Fail("There is no tool %q.", use.Name)
		if i := slices.IndexFunc(l.Tools, func(t Tool) bool { return t.param.Name == use.Name }); i >= 0 {
			if result, err = l.Tools[i].run(ctx, use.Input); err != nil {
				return nil, fmt.Errorf("tool %s: %w", use.Name, err)
			}
		}
		if result.Done {
			return nil, nil
		}
		block := anthropic.ToolResultBlockParam{ToolUseID: use.ID, IsError: anthropic.Bool(result.Failed)}
		for _, part := range result.Content {
			b := part.block()
			block.Content = append(block.Content, anthropic.ToolResultBlockParamContentUnion{OfText: b.OfText, OfImage: b.OfImage})
		}
		results = append(results, anthropic.ContentBlockParamUnion{OfToolResult: &block})
	}
	return results, nil
}

// Exhausted reports whether a conversation ended at its own bounds or for want of an answer, and would do so again.
func Exhausted(err error) bool {
	_, retryable := errors.AsType[*retry.Error](err)
	return !retryable && (errors.Is(err, ErrTurns) || errors.Is(err, ErrLimit) || errors.Is(err, ErrNoAnswer))
}
