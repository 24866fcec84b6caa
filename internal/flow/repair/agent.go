package repair

import (
	"context"
	_ "embed" // for the instructions
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beleg/internal/ext/llm"
	"beleg/internal/ext/sandbox"
	"beleg/internal/ext/store"
	"beleg/internal/flow/release"
	"beleg/internal/job/fault"
)

//go:embed instructions.md
var instructions string

const (
	// commandTime bounds one command of the built-in agent.
	commandTime = 15 * time.Minute
	// toolOutput is how many bytes a tool shows, and answerTokens how long a turn may be: enough for a whole file.
	toolOutput   = 24_000
	answerTokens = 16_000
)

// agent gives the configured command, or else the built-in tool loop.
func (w *Workshop) agent(tree, task string, p release.PackageReport) (agent, error) {
	settings := w.settings.Repair
	box := w.box(tree)
	box.Writable, box.Readable = []string{tree}, slices.Concat([]string{task, filepath.Join(tree, ".git")}, settings.Readable)
	box.Env = append(box.Env, "BELEG_TASK="+task)
	box, err := w.withGo(box, settings.AgentCache, "agent-cache")
	if err != nil {
		return nil, err
	}
	if len(settings.Command) > 0 {
		return func(ctx context.Context, feedback string) error {
			if err := os.WriteFile(filepath.Join(task, "BRIEFING.md"), []byte(briefing(p, feedback)), 0o644); err != nil {
				return err
			}
			result, err := box.Run(ctx, settings.Command...)
			if err == nil && !result.OK {
				return &fault.StopError{Reason: "repair.command has failed: " + excerpt(result.Output, shownOutput)}
			}
			return err
		}, nil
	}
	client := llm.New(w.settings.Models, store.Ledger{Store: w.data.Store()})
	loop := llm.Loop{Tools: tools(box), MaxTurns: settings.Turns, Budget: settings.Dollars.Dollars}
	return func(ctx context.Context, feedback string) error {
		request := llm.Request{Purpose: "repair", Tier: llm.Opus, System: instructions, Content: []llm.Part{llm.Text(briefing(p, feedback))}, AnswerTokens: answerTokens}
		talk, err := client.Converse(ctx, request, loop)
		loop.MaxTurns, loop.Budget = loop.MaxTurns-talk.Spend.Calls, loop.Budget-talk.Spend.Cost
		if llm.Exhausted(err) {
			return &fault.StopError{Reason: "the agent has not finished: " + err.Error()}
		}
		return err
	}, nil
}

func said(err error, text string) (llm.Result, error) {
	if err != nil {
		return llm.Fail("%v", err), nil
	}
	return llm.Say("%s", excerpt(text, toolOutput)), nil
}

func tools(box sandbox.Box) []llm.Tool {
	type run struct {
		Command string `json:"command"`
	}
	type write struct {
		Path    string `json:"path"`
		Content string `json:"content"`
	}
	type edit struct {
		Path string `json:"path"`
		Old  string `json:"old"`
		New  string `json:"new"`
	}
	return []llm.Tool{
		llm.NewTool("run", "Runs a shell command in the checkout. Use it to read files too.", func(ctx context.Context, in run) (llm.Result, error) {
			bounded, cancel := context.WithTimeout(ctx, commandTime)
			defer cancel()
			result, err := box.Run(bounded, "/bin/sh", "-c", in.Command)
			if ctx.Err() != nil {
				return llm.Result{}, context.Cause(ctx)
			}
			if err == nil && !result.OK {
				result.Output += "\n(The command has failed.)"
			}
			return said(err, result.Output)
		}),
		llm.NewTool("write_file", "Writes a file of the checkout.", func(_ context.Context, in write) (llm.Result, error) {
			return said(rewrite(box.Dir, in.Path, func(string) (string, error) { return in.Content, nil }), "Written.")
		}),
		llm.NewTool("edit_file", "Replaces a text that a file of the checkout holds exactly once.", func(_ context.Context, in edit) (llm.Result, error) {
			return said(rewrite(box.Dir, in.Path, func(text string) (string, error) {
				if n := strings.Count(text, in.Old); n != 1 {
					return "", fmt.Errorf("the file holds the old text %d times", n)
				}
				return strings.Replace(text, in.Old, in.New, 1), nil
			}), "Replaced.")
		}),
	}
}

// rewrite changes a regular file within the worktree. No path and no link leads out of it.
func rewrite(tree, path string, change func(string) (string, error)) error {
	root, err := os.OpenRoot(tree)
	if err != nil {
		return err
	}
	defer root.Close()
	var text []byte
	if info, err := root.Stat(path); err == nil {
		if pointer, _ := root.Stat(".git"); !info.Mode().IsRegular() || os.SameFile(info, pointer) {
			return errors.New("that is no file of the checkout")
		}
		if text, err = root.ReadFile(path); err != nil {
			return err
		}
	}
	changed, err := change(string(text))
	if err == nil {
		err = root.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return root.WriteFile(path, []byte(changed), 0o644)
}
