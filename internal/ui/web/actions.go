package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/cases"
	"beleg/internal/flow/inbox"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
)

// Decision is what goes into the logbook with an action.
type Decision struct {
	By     string `json:"by,omitempty" doc:"The name to sign the logbook with"`
	Reason string `json:"reason,omitempty" doc:"Needed to lock, unlock, release, rerun, roll back, lift, withdraw or reinstate"`
}

// action is a change that a form and the API make alike. The API has it under the same path.
type action struct {
	path, summary string
	// back is the page to return to. Its {id} is the action's.
	back string
	run  func(ctx context.Context, id string, d release.Decision) error
}

func (s *Server) decision(d Decision) release.Decision {
	return release.Decision{By: cmp.Or(strings.TrimSpace(d.By), "web"), Reason: d.Reason, Settings: s.options.Guard}
}

// queued drops what an action has set on its way. The driver works it off.
func queued[T any](_ T, err error) error { return err }

func numbered(run func(context.Context, int64, release.Decision) error) func(context.Context, string, release.Decision) error {
	return func(ctx context.Context, text string, d release.Decision) error {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("the number %q is %w", text, store.ErrNotFound)
		}
		return run(ctx, id, d)
	}
}

// stored lets only a document's sha256 through. The flow would take a path on this machine too.
func stored(run func(context.Context, []string, release.Decision) error) func(context.Context, string, release.Decision) error {
	return func(ctx context.Context, id string, d release.Decision) error {
		if strings.Trim(id, "0123456789abcdef") != "" {
			return fmt.Errorf("document %q is %w", id, store.ErrNotFound)
		}
		return run(ctx, []string{id}, d)
	}
}

func (s *Server) actions() []action {
	data := s.data
	return []action{
		{"/packages/{id}/release", "Import what a package holds", "/packages/{id}", numbered(func(ctx context.Context, id int64, d release.Decision) error {
			return queued(data.Release.Release(ctx, id, nil, d))
		})},
		{"/packages/{id}/rerun", "Compute a package's documents again", "/operations", numbered(func(ctx context.Context, id int64, d release.Decision) error {
			return queued(data.Release.Rerun(ctx, []int64{id}, d))
		})},
		{"/families/{id}/lock", "Hold a family's imports", "/families/{id}", data.Release.LockFamily},
		{"/families/{id}/unlock", "Lift a family's lock", "/families/{id}", func(ctx context.Context, id string, d release.Decision) error {
			return queued(data.Release.UnlockFamily(ctx, id, d))
		}},
		{"/families/{id}/rollback", "Return a family to its previous core", "/families/{id}", func(ctx context.Context, id string, d release.Decision) error {
			return queued(data.Release.Rollback(ctx, id, d))
		}},
		{"/documents/{id}/withdraw", "Take a wrongly imported document back", "/documents/{id}", stored(func(ctx context.Context, names []string, d release.Decision) error {
			return queued(data.Release.Withdraw(ctx, names, d))
		})},
		{"/documents/{id}/reinstate", "Undo a document's withdrawal", "/documents/{id}", stored(func(ctx context.Context, names []string, d release.Decision) error {
			return queued(data.Release.Reinstate(ctx, names, d))
		})},
		{"/gold/{id}/add", "Freeze a document's values", "/documents/{id}", stored(data.Release.AddGold)},
		{"/gold/{id}/confirm", "Confirm a gold document", "/operations", stored(func(ctx context.Context, names []string, d release.Decision) error {
			if d.By == "web" {
				return errors.New("say who confirms the values")
			}
			return data.Release.ConfirmGold(ctx, names, d)
		})},
		{"/halts/{id}/lift", "Lift a halt, named like node:office-3f2a", "/operations", func(ctx context.Context, id string, d release.Decision) error {
			kind, name, _ := strings.Cut(id, ":")
			return data.Release.LiftHalt(ctx, store.HaltKind(kind), name, d)
		}},
		{"/troubles/{id}/retry", "Try a trouble's document or source again", "/operations", numbered(func(ctx context.Context, id int64, _ release.Decision) error {
			return queued(data.Ingest.Retry(ctx, []int64{id}))
		})},
		{"/troubles/{id}/dismiss", "Take a trouble off the status", "/operations", numbered(func(ctx context.Context, id int64, _ release.Decision) error {
			return data.Ingest.Dismiss(ctx, []int64{id})
		})},
		{"/inbox/{id}/retry", "Repeat what has failed for an inbox document", "/inbox/{id}", func(ctx context.Context, id string, _ release.Decision) error {
			return queued(s.retryInbox(ctx, id))
		}},
		{"/inbox/{id}/release", "Let an inbox document in review go on as it is", "/inbox/{id}", func(ctx context.Context, id string, d release.Decision) error {
			return s.operator.Release(ctx, id, inbox.Decision{By: d.By, Reason: d.Reason})
		}},
		{"/inbox/{id}/dismiss", "Keep an inbox document from all targets", "/inbox/{id}", func(ctx context.Context, id string, d release.Decision) error {
			return s.operator.Dismiss(ctx, id, inbox.Decision{By: d.By, Reason: d.Reason})
		}},
	}
}

// Proposal is a way out of a case. Any of its parts may be empty.
type Proposal struct {
	Profile      string `json:"profile,omitempty" doc:"TOML"`
	Municipality string `json:"municipality,omitempty" doc:"A key or name of the register"`
	Register     string `json:"register,omitempty" doc:"CSV with the columns name and ars"`
	Mapping      string `json:"mapping,omitempty" doc:"CSV with the columns code, name, bereich and gruppe"`
	By           string `json:"by,omitempty"`
}

// resolve returns the document's sha256.
func (s *Server) resolve(ctx context.Context, id int64, in Proposal) (string, error) {
	c, err := s.data.Cases.Get(ctx, id)
	if err != nil {
		return "", err
	}
	p := cases.Proposal{Profile: strings.TrimSpace(strings.ReplaceAll(in.Profile, "\u00a0", " ")), Municipality: strings.TrimSpace(in.Municipality)}
	if strings.TrimSpace(in.Register) != "" {
		if p.Register, err = register.Parse([]byte(in.Register), register.Options{}); err != nil {
			return "", fmt.Errorf("the register entries: %w", err)
		}
	}
	if strings.TrimSpace(in.Mapping) != "" {
		if p.Mapping, err = cases.ParseMapping([]byte(in.Mapping)); err != nil {
			return "", fmt.Errorf("the mapping: %w", err)
		}
	}
	return c.Subject, queued(s.driver.Cases.Resolve(ctx, id, p, s.decision(Decision{By: in.By}).By, true))
}

func (s *Server) follow(ctx context.Context, address, municipality string) (int64, error) {
	source, err := ingest.NewSource(strings.TrimSpace(address))
	if err != nil {
		return 0, err
	}
	return s.driver.Ingest.Follow(ctx, source, ingest.Request{Overrides: store.Overrides{Municipality: strings.TrimSpace(municipality)}})
}

// upload queues each file of a form, and returns the page to watch them on.
func (s *Server) upload(r *http.Request) (string, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return "", err
	}
	const longestPassword = 1024
	next, password := "", []byte{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && next == "" {
			return "", errors.New("choose a PDF first")
		} else if errors.Is(err, io.EOF) {
			return next, nil
		} else if err != nil {
			return "", err
		}
		if part.FormName() == "password" { // The form has it before the files.
			if password, err = io.ReadAll(io.LimitReader(part, longestPassword)); err != nil {
				return "", err
			}
		}
		if part.FileName() == "" {
			continue
		}
		sha256, err := s.driver.Ingest.Upload(r.Context(), part.FileName(), string(password), part, ingest.Request{})
		if err != nil {
			return "", err
		}
		next = map[bool]string{true: "/documents/" + sha256, false: "/documents"}[next == ""]
	}
}

func (s *Server) routeForms(mux *http.ServeMux) {
	form := func(pattern string, do func(*http.Request) (next string, err error)) {
		mux.HandleFunc("POST "+pattern, func(w http.ResponseWriter, r *http.Request) {
			if next, err := do(r); err != nil {
				s.fail(w, r, err)
			} else {
				http.Redirect(w, r, next, http.StatusSeeOther)
			}
		})
	}
	for _, a := range s.actions() {
		form(a.path, func(r *http.Request) (string, error) {
			id := r.PathValue("id")
			return strings.Replace(a.back, "{id}", url.PathEscape(id), 1), a.run(r.Context(), id, s.decision(Decision{r.FormValue("by"), r.FormValue("reason")}))
		})
	}
	form("/upload", s.upload)
	form("/inbox/retry", func(r *http.Request) (string, error) { return "/inbox", queued(s.retryInbox(r.Context())) })
	form("/sources", func(r *http.Request) (string, error) {
		id, err := s.follow(r.Context(), r.FormValue("url"), r.FormValue("municipality"))
		return fmt.Sprint("/sources/", id), err
	})
	form("/cases/{id}/resolve", func(r *http.Request) (string, error) {
		id, err := pathID(r)
		if err != nil {
			return "", err
		}
		value := r.FormValue
		document, err := s.resolve(r.Context(), id, Proposal{value("profile"), value("municipality"), value("register"), value("mapping"), value("by")})
		return "/documents/" + document, err
	})
}
