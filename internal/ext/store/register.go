package store

import (
	"context"
	"time"

	"beleg/internal/budget/register"
)

// AddRegister adds bodies to the register or updates them. Populations of other days stay.
func (t Tx) AddRegister(ctx context.Context, bodies []register.Body) error {
	// The transaction already ends with ctx. The driver would start a goroutine to watch each call.
	ctx = context.WithoutCancel(ctx)
	for _, b := range bodies {
		if err := t.exec(ctx, "dropRekeyed", b.AGS, b.ARS); err != nil {
			return err
		}
		if err := t.exec(ctx, "addRegistered", b.Level, b.ARS, b.AGS, b.Name, b.Type, b.Land, b.Postcode); err != nil {
			return err
		}
		if b.Population == 0 {
			continue
		}
		day := ""
		if !b.Date.IsZero() {
			day = b.Date.Format(time.DateOnly)
		}
		if err := t.exec(ctx, "addPopulation", b.Level, b.ARS, day, b.Population); err != nil {
			return err
		}
	}
	if err := t.exec(ctx, "reviseRegister"); err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesWithPopulations") // Key figures are also given per resident.
}

// RegisterApplied is the state of the register that stored documents were last filed by.
func (t Tx) RegisterApplied(ctx context.Context) (string, error) {
	return one[string](ctx, t, "registerApplied")
}

// SetRegisterApplied replaces what [Tx.RegisterApplied] gives.
func (t Tx) SetRegisterApplied(ctx context.Context, state string) error {
	return t.exec(ctx, "setRegisterApplied", state)
}

// Filed is a document with a body that it has current values of.
type Filed struct {
	Document, Request string
	Body              Body
}

// AllFiled lists them by document.
func (t Tx) AllFiled(ctx context.Context) ([]Filed, error) {
	return all(ctx, t, "allFiled", func(f *Filed) []any { return append([]any{&f.Document, &f.Request}, f.Body.fields()...) })
}

// RegisterRevision counts the changes to the register.
func (t Tx) RegisterRevision(ctx context.Context) (int64, error) {
	return one[int64](ctx, t, "registerRevision")
}

// Register lists the built-in and the imported bodies by Regionalschlüssel, each with its latest population.
func (t Tx) Register(ctx context.Context) ([]register.Body, error) {
	var (
		bodies []register.Body
		b      register.Body
		day    string
	)
	fields := []any{(*string)(&b.Level), &b.ARS, &b.AGS, &b.Name, &b.Type, &b.Land, &b.Postcode, &b.Population, &day}
	err := t.each(ctx, "register", nil, fields, func() (err error) {
		if b.Date = (time.Time{}); day != "" {
			b.Date, err = time.Parse(time.DateOnly, day)
		}
		bodies = append(bodies, b)
		return err
	})
	return register.WithBuiltin(bodies), err
}
