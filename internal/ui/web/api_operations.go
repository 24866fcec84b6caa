package web

import (
	"context"

	"beleg/internal/flow/browse"
	"beleg/internal/flow/release"
	"beleg/internal/flow/repair"
	"beleg/internal/flow/status"
)

// Done answers an action. What it has queued is worked off afterwards.
type Done struct {
	Done bool `json:"done"`
}

func (a api) routeOperations() {
	get(a, "/status", "Show the troubles, the pools, the nodes and the throughput; totals counts the lists that are paged", func(ctx context.Context, in *Paging) (status.Status, error) {
		status, err := a.recentStatus(ctx)
		return status.Page(in.Limit, in.Offset), err
	})
	list(a, "/packages", "List the packages", a.allPackages)
	one(a, "/packages/{id}", "Show a package's rules and documents", a.data.Release.Package)
	list(a, "/families", "List the families", a.data.Release.Families)
	get(a, "/families/{id}", "Show a family's cores, packages and documents", func(ctx context.Context, in *struct {
		ID string `path:"id"`
	}) (release.FamilyReport, error) {
		return a.data.Release.Family(ctx, in.ID)
	})
	list(a, "/cases", "List the open cases", a.data.Cases.List)
	one(a, "/cases/{id}", "Show a case with what was tried", a.data.Cases.Get)
	post(a, "/cases/{id}/resolve", "Propose a way out of a case; 422 says why it does not count", func(ctx context.Context, in *struct {
		Numbered
		Body Proposal
	}) (browse.Dossier, error) {
		document, err := a.resolve(ctx, in.ID, in.Body)
		if err != nil {
			return browse.Dossier{}, err
		}
		return a.library.Dossier(ctx, document)
	})
	list(a, "/gold", "List the gold set", a.data.Release.Gold)
	list(a, "/gates", "List the gate's reports", func(ctx context.Context) ([]repair.Report, error) { return repair.Reports(ctx, a.data) })
	one(a, "/gates/{id}", "Show one of the gate's reports", a.gate)
	list(a, "/logbook", "List the logbook", a.wholeLogbook)
	for _, action := range a.actions() {
		post(a, action.path, action.summary, func(ctx context.Context, in *struct {
			ID   string `path:"id"`
			Body *Decision
		}) (Done, error) {
			if in.Body == nil {
				in.Body = &Decision{}
			}
			return Done{true}, action.run(ctx, in.ID, a.decision(*in.Body))
		})
	}
}
