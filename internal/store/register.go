package store

import (
	"context"
	"time"

	"beleg/internal/register"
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
	return t.exec(ctx, "reviseRegister")
}

// RegisterRevision counts the changes to the register.
func (t Tx) RegisterRevision(ctx context.Context) (int64, error) {
	return one[int64](ctx, t, "registerRevision")
}

// Register lists the registered bodies by Regionalschlüssel, each with its latest population.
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
	return bodies, err
}
