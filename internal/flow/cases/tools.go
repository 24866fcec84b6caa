package cases

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/mapping"
	"beleg/internal/budget/register"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/registry"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
)

//go:embed instructions.md
var caseInstructions string

// shownItems bounds each list that a tool shows.
const shownItems = 30

// toolbox is an agent's hands. It can look at one document and at the register, and changes nothing:
// a proposal that has passed is carried out when the job ends.
type toolbox struct {
	*Driver
	document string
	pages    []*page.Page
	// added are the bodies that go with the next proposal.
	added   []register.Body
	account store.Account
	verdict assessment
}

type (
	onPage struct {
		Page int `json:"page"`
	}
	withText struct {
		Text string `json:"text"`
	}
	newBody struct {
		Name     string `json:"name"`
		ARS      string `json:"ars" jsonschema:"description=The Regionalschlüssel"`
		Postcode string `json:"postcode,omitempty"`
	}
	proposed struct {
		Profile      string       `json:"profile,omitempty" jsonschema:"description=TOML"`
		Municipality string       `json:"municipality,omitempty" jsonschema:"description=A key of the register"`
		Mapping      []placedUnit `json:"mapping,omitempty"`
	}
	placedUnit struct {
		Code    string `json:"code"`
		Name    string `json:"name"`
		Bereich string `json:"bereich" jsonschema:"description=01 to 17 or mixed"`
		Gruppe  string `json:"gruppe,omitempty"`
	}
)

func (c *toolbox) tools() []llm.Tool {
	return []llm.Tool{
		llm.NewTool("look_at_page", "Shows a page of the document as a picture.", c.lookAtPage),
		llm.NewTool("read_words", "Lists the words of a page, each with x0 y0 x1 y1 in points.", c.readWords),
		llm.NewTool("list_findings", "Shows what was read: the account with the failed forms and their failing sums, identity, counts, findings, notes, units and the inferred profile.", c.listFindings),
		llm.NewTool("show_layout", "Shows the forms on a page as 'beleg layout' does: columns, geometry, row rule, unit field, sums and rivals.", c.showLayout),
		llm.NewTool("search_register", "Lists the registered bodies that a name or key may mean.", c.searchRegister),
		llm.NewTool("add_to_register", "Adds a body to the register, if the next proposal passes.", c.addToRegister),
		llm.NewTool("propose", "Tries a proposal. One that passes is carried out and ends your work. Otherwise you are told why not.", c.propose),
		llm.NewTool("draft_enquiry", "Keeps a draft of a letter to the municipality for a person. It is not sent.", func(_ context.Context, in withText) (llm.Result, error) {
			c.account.Enquiry = in.Text
			return llm.Say("The draft is kept."), nil
		}),
	}
}

// asToolResult passes a fault of the document on to the model, and keeps any other error from it.
func asToolResult(result llm.Result, err error) (llm.Result, error) {
	if fault, ok := errors.AsType[*child.Fault](err); ok {
		return llm.Fail("%s", fault.Message), nil
	}
	return result, err
}

func (c *toolbox) lookAtPage(ctx context.Context, in onPage) (llm.Result, error) {
	png, err := c.ingest.Picture(ctx, c.document, ingest.Spot{Page: in.Page})
	return asToolResult(llm.Result{Content: []llm.Part{llm.PNG(png)}}, err)
}

func (c *toolbox) readWords(ctx context.Context, in onPage) (_ llm.Result, err error) {
	const mostWords = 1500
	if c.pages == nil {
		if c.pages, err = c.ingest.Pages(ctx, c.document); err != nil {
			return asToolResult(llm.Result{}, err)
		}
	}
	if in.Page < 1 || in.Page > len(c.pages) {
		return llm.Fail("The document has the pages 1 to %d.", len(c.pages)), nil
	}
	var text strings.Builder
	words := c.pages[in.Page-1].Words
	for _, w := range words[:min(len(words), mostWords)] {
		fmt.Fprintf(&text, "%d %d %d %d %.200q\n", w.X0/page.Point, w.Y0/page.Point, w.X1/page.Point, w.Y1/page.Point, w.Text)
	}
	return llm.Say("%d words:\n%s", len(words), &text), nil
}

func first[T any](list []T) []T { return list[:min(len(list), shownItems)] }

func (c *toolbox) listFindings(ctx context.Context, _ struct{}) (llm.Result, error) {
	_, checked, err := (&proposalTrial{Driver: c.Driver}).read(ctx, c.document, Proposal{}.over)
	if err != nil {
		return asToolResult(llm.Result{}, err)
	}
	r, proof := checked.Reading, checked.Proof
	var findings []string
	for _, f := range first(proof.Findings) {
		findings = append(findings, f.Message)
	}
	account := summary.AccountOf(r)
	account.FailedForms = first(account.FailedForms)
	inferred, err := r.Profile.TOML()
	return llm.Say("pages: %d\naccount: %s\nidentity: %s\nvalues: %s\n%d findings: %s\nnotes: %s\nnot read: %s\n%d units: %s\nprofile:\n%s",
		r.Pages, task.JSON(account), task.JSON(r.Identity), task.JSON(summary.Count(checked)), len(proof.Findings), task.JSON(findings), task.JSON(first(proof.Notes)),
		task.JSON(first(r.Unread)), len(r.Units), task.JSON(first(r.Units)), inferred), err
}

func (c *toolbox) showLayout(ctx context.Context, in onPage) (llm.Result, error) {
	_, checked, err := (&proposalTrial{Driver: c.Driver}).read(ctx, c.document, Proposal{}.over)
	if err != nil {
		return asToolResult(llm.Result{}, err)
	}
	if in.Page < 1 || in.Page > checked.Reading.Pages {
		return llm.Fail("The document has the pages 1 to %d.", checked.Reading.Pages), nil
	}
	var text strings.Builder
	err = describe.Layout(&text, "The document", summary.LayoutOf(checked.Reading, in.Page))
	return llm.Say("%s", &text), err
}

func (c *toolbox) searchRegister(ctx context.Context, in withText) (llm.Result, error) {
	bodies, err := c.data.registry.Registered(ctx, in.Text)
	if registry.IsUnregistered(err) {
		return llm.Say("No body has that name or key."), nil
	}
	return llm.Say("%s", task.JSON(first(bodies))), err
}

func (c *toolbox) addToRegister(_ context.Context, in newBody) (llm.Result, error) {
	var list bytes.Buffer
	if err := csv.NewWriter(&list).WriteAll([][]string{{"name", "ars", "postcode"}, {in.Name, in.ARS, in.Postcode}}); err != nil {
		return llm.Result{}, err
	}
	bodies, wrong := register.Parse(list.Bytes(), register.Options{})
	if c.added = append(c.added, bodies...); wrong != nil {
		return llm.Fail("%v", wrong), nil
	}
	return llm.Say("It goes with your next proposal."), nil
}

func (c *toolbox) propose(ctx context.Context, in proposed) (_ llm.Result, err error) {
	proposal := Proposal{Profile: in.Profile, Municipality: in.Municipality, Register: c.added}
	for _, u := range in.Mapping {
		class, wrong := mapping.NewClass(u.Bereich, u.Gruppe)
		if wrong != nil {
			return llm.Fail("%v", wrong), nil
		}
		proposal.Mapping = append(proposal.Mapping, mapping.Entry{Code: u.Code, Name: u.Name, Class: class, Method: mapping.ByModel})
	}
	c.added = nil
	if c.verdict, err = c.assess(ctx, c.document, proposal); err != nil {
		return llm.Result{}, err
	}
	c.account.Proposals = append(c.account.Proposals, store.Proposed{What: proposal.String(), Refusal: c.verdict.refusal})
	if !c.verdict.passed() {
		return llm.Fail("It does not count: %s", c.verdict.refusal), nil
	}
	return llm.Result{Done: true}, nil
}
