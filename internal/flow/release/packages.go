package release

import (
	"context"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
)

// Package is a package with its verdict and its size.
type Package struct {
	store.Package
	store.Size
}

// Packages lists those of one family or, given none, of all. The oldest is first.
func (d *Data) Packages(ctx context.Context, family string) ([]Package, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]Package, error) { return packagesOf(ctx, tx, family) })
}

func packagesOf(ctx context.Context, tx Tx, family string) ([]Package, error) {
	if family != "" {
		if _, err := tx.Family(ctx, family); err != nil {
			return nil, err
		}
	}
	packages, err := tx.Packages(ctx, family)
	if err != nil {
		return nil, err
	}
	sizes, err := tx.PackageSizes(ctx)
	list := make([]Package, len(packages))
	for i, p := range packages {
		list[i] = Package{p, sizes[p.ID]}
	}
	return list, err
}

// PackageReport is a package with each of its readings.
type PackageReport struct {
	Package
	Members []Member `json:"members"`
}

// Member is one reading in a package.
type Member struct {
	Name  string            `json:"name"`
	Role  store.Role        `json:"role"`
	State store.MemberState `json:"state"`
	Why   string            `json:"why,omitempty"`
	guard.Document
}

// Package reports on one package.
func (d *Data) Package(ctx context.Context, id int64) (PackageReport, error) {
	return store.Get(ctx, d.db, func(tx Tx) (r PackageReport, err error) {
		if r.Package.Package, err = tx.Package(ctx, id); err != nil {
			return r, err
		}
		sizes, err := tx.PackageSizes(ctx)
		if err != nil {
			return r, err
		}
		members, err := tx.MembersIn(ctx, id)
		r.Size, r.Members = sizes[id], make([]Member, len(members))
		for i, m := range members {
			document, err := tx.Document(ctx, m.Document)
			if err != nil {
				return r, err
			}
			r.Members[i] = Member{document.Name, m.Role, m.State, m.Why, m.Facts}
		}
		return r, err
	})
}

// Family is a family with the counts of its documents.
type Family struct {
	store.Family
	Documents int `json:"documents"`
	Imported  int `json:"imported"`
	Held      int `json:"held"`
	// PartlyRead documents have current values too, and are not among the Imported.
	PartlyRead int `json:"partly_read"`
}

func familyOf(f store.Family, files []store.FamilyDocument) Family {
	family := Family{Family: f, Documents: len(files)}
	for _, k := range files {
		if k.PartlyRead {
			family.PartlyRead++
		} else if k.Run != 0 {
			family.Imported++
		}
		if k.State == store.Held {
			family.Held++
		}
	}
	return family
}

// Families lists all families.
func (d *Data) Families(ctx context.Context) ([]Family, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]Family, error) {
		families, err := tx.Families(ctx)
		list := make([]Family, len(families))
		for i, f := range families {
			files, err := tx.FamilyDocuments(ctx, f.ID)
			if err != nil {
				return nil, err
			}
			list[i] = familyOf(f, files)
		}
		return list, err
	})
}

// FamilyReport is a family with all that belongs to it.
type FamilyReport struct {
	Family
	Cores    []CoreTerm             `json:"cores"`
	Files    []store.FamilyDocument `json:"files"`
	Gold     []store.Gold           `json:"gold"`
	Packages []Package              `json:"packages"`
}

// CoreTerm is a core with its standing in a family.
type CoreTerm struct {
	store.Term
	Build   store.Build `json:"build"`
	Profile string      `json:"profile"`
}

// Family reports on one family.
func (d *Data) Family(ctx context.Context, id string) (FamilyReport, error) {
	return store.Get(ctx, d.db, func(tx Tx) (r FamilyReport, err error) {
		f, err := tx.Family(ctx, id)
		if err != nil {
			return r, err
		}
		if r.Files, err = tx.FamilyDocuments(ctx, id); err != nil {
			return r, err
		}
		if r.Packages, err = packagesOf(ctx, tx, id); err != nil {
			return r, err
		}
		gold, err := tx.Gold(ctx)
		if err != nil {
			return r, err
		}
		r.Family, r.Gold = familyOf(f, r.Files), []store.Gold{}
		for _, g := range gold {
			if g.Family == id {
				r.Gold = append(r.Gold, g)
			}
		}
		terms, err := tx.Terms(ctx, id)
		for _, term := range terms {
			core, err := tx.Core(ctx, term.Core)
			if err != nil {
				return r, err
			}
			r.Cores = append(r.Cores, CoreTerm{term, core.Build, core.Profile})
		}
		return r, err
	})
}

// Logbook lists the entries on one family or, given none, all. The oldest is first.
func (d *Data) Logbook(ctx context.Context, family string) ([]store.Log, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]store.Log, error) { return tx.Logbook(ctx, family) })
}
