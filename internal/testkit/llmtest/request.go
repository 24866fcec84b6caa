package llmtest

import (
	"encoding/json"
	"slices"
	"strings"
)

// Request is what a client sent.
type Request struct {
	// Number counts the requests before it.
	Number int `json:"-"`
	// Body is the whole of it.
	Body      string `json:"-"`
	Model     string
	MaxTokens int `json:"max_tokens"`
	System    []Block
	Messages  []Message
	Tools     []struct{ Name string }
}

// Message is one turn.
type Message struct {
	Role    string
	Content []Block
}

// Block is a text, an image, a tool_use or a tool_result.
type Block struct {
	Type, Text   string
	Source       struct{ Data []byte }
	ID, Name     string
	Input        json.RawMessage
	ToolUseID    string `json:"tool_use_id"`
	IsError      bool   `json:"is_error"`
	Content      []Block
	CacheControl *struct{ Type string } `json:"cache_control"`
}

// last lists the blocks of the last message, with those within tool results.
func (r Request) last() (blocks []Block) {
	for _, b := range r.Messages[len(r.Messages)-1].Content {
		blocks = append(append(blocks, b), b.Content...)
	}
	return blocks
}

// Text joins the texts of the last message, one a line.
func (r Request) Text() string {
	var texts []string
	for _, b := range r.last() {
		if b.Type == "text" {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Pictures lists those of the last message, as PNG.
func (r Request) Pictures() (pictures [][]byte) {
	for _, b := range r.last() {
		if b.Type == "image" {
			pictures = append(pictures, b.Source.Data)
		}
	}
	return pictures
}

func (r Request) answersEachTool() bool {
	for i, m := range r.Messages {
		for _, use := range m.Content {
			answers := func(b Block) bool { return b.ToolUseID == use.ID }
			if use.Type == "tool_use" && (i+1 == len(r.Messages) || !slices.ContainsFunc(r.Messages[i+1].Content, answers)) {
				return false
			}
		}
	}
	return true
}
