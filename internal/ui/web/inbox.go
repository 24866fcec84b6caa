package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"beleg/internal/flow/inbox"
)

// tally is the number of the inbox's documents in a state.
type tally struct {
	State inbox.State
	Count int
}

// inboxPage lists the documents in State, or all.
type inboxPage struct {
	State   inbox.State
	Tallies []tally
	List    paged[inbox.Document]
	// Working is false on a server that only shows what other nodes have done.
	Working bool
}

// tallies are in the order of a document's way, and leave out the empty states.
func (s *Server) tallies(ctx context.Context, wanted func(inbox.State) bool) (tallies []tally, _ error) {
	counts, err := s.operator.Counts(ctx)
	for _, state := range inbox.States {
		if counts[state] > 0 && wanted(state) {
			tallies = append(tallies, tally{state, counts[state]})
		}
	}
	return tallies, err
}

func anyState(inbox.State) bool { return true }

// inboxDocuments also gives the tallies of all states, which its total is taken from.
func (s *Server) inboxDocuments(ctx context.Context, state inbox.State, p Paging) (list List[inbox.Document], _ []tally, _ error) {
	tallies, err := s.tallies(ctx, anyState)
	for _, t := range tallies {
		if state == "" || t.State == state {
			list.Total += t.Count
		}
	}
	if err == nil {
		list.Items, err = s.operator.List(ctx, state, p.Limit, p.Offset)
	}
	return list, tallies, err
}

func (s *Server) inboxPage(r *http.Request) (inboxPage, error) {
	state := inbox.State(r.FormValue("state"))
	list, tallies, err := s.inboxDocuments(r.Context(), state, Paging{pageSize, number(r, "offset")})
	return inboxPage{state, tallies, pageOf(r, list.Items, list.Total), s.options.Inbox != nil}, err
}

// Retried answers a retry. The deliveries are made afterwards.
type Retried struct {
	Queued int `json:"queued" doc:"The number of documents that had something to repeat"`
}

// retryInbox repeats what has failed for some documents, or without any for all.
func (s *Server) retryInbox(ctx context.Context, ids ...string) (Retried, error) {
	if s.options.Inbox == nil {
		return Retried{}, errors.New("this server works no inbox; start it with the inbox's settings, or with --to and --webhook")
	}
	count, err := s.options.Inbox.Retry(ctx, ids...)
	return Retried{count}, err
}

func (a api) routeInbox() {
	get(a, "/inbox", "List the inbox's documents, the newest first", func(ctx context.Context, in *struct {
		Paging
		State inbox.State `query:"state"`
	}) (List[inbox.Document], error) {
		list, _, err := a.inboxDocuments(ctx, in.State, in.Paging)
		return list, err
	})
	get(a, "/inbox/{id}", "Show an inbox document with its deliveries, journal and fields", func(ctx context.Context, in *struct {
		ID string `path:"id"`
	}) (inbox.Way, error) {
		return a.operator.Show(ctx, in.ID)
	})
	a.routeReview()
	for _, path := range []string{apiPrefix + "/inbox/retry", "/RetryEndpoint"} {
		route(a, huma.Operation{Method: http.MethodPost, Path: path, Summary: "Repeat the inbox's failed deliveries"}, func(ctx context.Context, in *struct {
			IDs []string `query:"id,explode" doc:"Only for these documents"`
		}) (Retried, error) {
			return a.retryInbox(ctx, in.IDs...)
		})
	}
}
