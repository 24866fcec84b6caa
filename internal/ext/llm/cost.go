package llm

import (
	"bytes"
	"fmt"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"beleg/internal/ext/config"
	"beleg/internal/ext/retry"
	"beleg/internal/ext/store"
)

// pictureTokens is more than a picture counts for, since the service scales large ones down.
const pictureTokens = 6000

func usageOf(model config.Model, u anthropic.Usage) store.Usage {
	return priced(model, store.Usage{Input: u.InputTokens, Output: u.OutputTokens, CacheRead: u.CacheReadInputTokens, CacheWrite: u.CacheCreationInputTokens})
}

func priced(m config.Model, u store.Usage) store.Usage {
	const million = 1_000_000
	sum := u.Input*int64(m.Input.Dollars) + u.Output*int64(m.Output.Dollars) + u.CacheRead*int64(m.CacheRead.Dollars) + u.CacheWrite*int64(m.CacheWrite.Dollars)
	u.Cost = config.Dollars((sum + million - 1) / million)
	return u
}

// worstCost bounds a call from above: each byte of text a token, none of them cached, and the longest answer.
func worstCost(model config.Model, body []byte, maxTokens int64) config.Dollars {
	// Quotes within texts are escaped, so only a picture's data starts like this.
	parts := bytes.Split(body, []byte(`"source":{"data":"`))
	tokens := int64(len(parts[0]))
	for _, part := range parts[1:] {
		_, rest, _ := bytes.Cut(part, []byte(`"`))
		tokens += pictureTokens + int64(len(rest))
	}
	return max(priced(model, store.Usage{Input: tokens, Output: maxTokens}).Cost, priced(model, store.Usage{CacheWrite: tokens, Output: maxTokens}).Cost)
}

// withinLimits tests a call at its worst cost against what its day and its document have cost.
func (c *Client) withinLimits(call store.Call, day, document config.Dollars) error {
	daily, each := c.settings.DailyLimit.Dollars, c.settings.DocumentLimit.Dollars
	over := func(setting string, limit, spent config.Dollars) error {
		return fmt.Errorf("%w: models.%s is %s, %s is spent, and the next call may cost %s", ErrLimit, setting, limit, spent, call.Cost)
	}
	switch {
	case call.Document != "" && document+call.Cost > each:
		return over("document_limit", each, document)
	case call.Cost > daily: // no day would do
		return over("daily_limit", daily, day)
	case day+call.Cost > daily:
		return &retry.Error{NotBefore: time.UnixMilli(int64(call.At.DayStart().Add(24 * time.Hour))), Err: over("daily_limit", daily, day)}
	}
	return nil
}
