package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	official "beleg/internal/budget/register"
	"beleg/internal/ext/store"
)

// database checks the database and the register in it.
func database(ctx context.Context, setup Setup) []Check {
	const name = "database"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	found, next, err := inspect(ctx, setup)
	unknown := Check{"register", Note, "not checked, since it lies in the database", ""}
	check := Check{name, OK, fmt.Sprintf("%s, schema %d", found.Name, found.Schema), ""}
	switch {
	case err != nil:
		return []Check{{name, Failed, strings.Join(strings.Fields(fmt.Sprintf("%s: %v", found.Name, err)), " "), next}, unknown}
	case found.Schema > found.Latest:
		return []Check{{name, Failed, fmt.Sprintf("%s, but this beleg knows only %d", check.Detail, found.Latest), "update beleg"}, unknown}
	case found.Schema == 0:
		check.Detail = found.Name + " holds nothing yet; the first 'beleg run' sets it up"
	case found.Schema < found.Latest:
		check.Status = Note
		check.Detail += fmt.Sprintf("; the next command that opens it brings it to %d", found.Latest)
		check.Next = "back it up, and update every machine that shares it"
	}
	return []Check{check, register(found.Registered)}
}

// inspect also gives the next step for its error.
func inspect(ctx context.Context, setup Setup) (found store.Inspection, next string, err error) {
	if setup.Database != "" {
		found, err = store.InspectPostgres(ctx, setup.Database)
		return found, "make sure that the server is running and the database exists, and check --database or BELEG_DATABASE_URL", err
	}
	found, err = store.InspectFile(ctx, filepath.Join(setup.Data, "beleg.db"))
	return found, "check the file's permissions, restore it from a backup, or name another folder with --data", err
}

func register(imported int) Check {
	text := "built in, as of " + official.BuiltinVersion
	if imported > 0 {
		text += fmt.Sprintf("; imported bodies: %d", imported)
	}
	return Check{"register", OK, text, ""}
}
