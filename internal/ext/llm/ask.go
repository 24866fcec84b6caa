package llm

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"beleg/internal/ext/config"
)

// defaultAnswerTokens is enough for any answer that is no long list or file.
const defaultAnswerTokens = 4096

// Request is a question. Equal questions to the same model get the same stored answer, whatever their Document and Purpose.
type Request struct {
	// Document is the sha256 that the cost is booked to, if any, and Purpose a word for the books.
	Document, Purpose string
	Tier              Tier
	// System holds the instructions. It goes into the prompt cache, so keep what varies out of it, and a document's text too.
	System  string
	Content []Part
	// AnswerTokens is room for each answer, to which that for thinking is added. Zero means 4,096.
	AnswerTokens int64
}

// Part is a text or a picture.
type Part struct {
	text string
	png  []byte
}

// Text makes a Part.
func Text(text string) Part { return Part{text: text} }

// PNG makes a Part.
func PNG(picture []byte) Part { return Part{png: picture} }

func (p Part) block() anthropic.ContentBlockParamUnion {
	if p.png != nil {
		return anthropic.NewImageBlockBase64("image/png", base64.StdEncoding.EncodeToString(p.png))
	}
	return anthropic.NewTextBlock(cmp.Or(p.text, "(empty)")) // the service rejects an empty text
}

func (c *Client) params(r Request) anthropic.MessageNewParams {
	var blocks []anthropic.ContentBlockParamUnion
	for _, part := range r.Content {
		blocks = append(blocks, part.block())
	}
	params := anthropic.MessageNewParams{
		Model: c.model(r.Tier).Name, MaxTokens: cmp.Or(r.AnswerTokens, defaultAnswerTokens),
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(blocks...)},
	}
	if r.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: r.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	return params
}

// Ask gets an answer in the shape of the struct T, whose json and jsonschema tags make the schema.
// The answer is a proposal: the caller checks what it says.
func Ask[T any](ctx context.Context, c *Client, r Request) (T, error) {
	var answer T
	if !c.On() {
		return answer, ErrOff
	}
	params, schema := c.params(r), schemaOf[T]()
	params.OutputConfig.Format.Schema = schema
	message, _, err := c.call(ctx, r, params, func(_, _ config.Dollars) error { return nil })
	if err != nil {
		return answer, err
	}
	if answer, err = decode[T](schema, json.RawMessage(textOf(message))); err != nil {
		return answer, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return answer, nil
}

func textOf(message *anthropic.Message) string {
	var text strings.Builder
	for _, block := range message.Content {
		text.WriteString(block.Text)
	}
	return text.String()
}
