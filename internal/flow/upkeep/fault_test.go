package upkeep

import (
	"context"
	"database/sql/driver"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"modernc.org/sqlite"

	"beleg/internal/flow/ingest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

// fault fails the writes with the numbers from first to last. Rows that go into one table in a row are one write.
type fault struct {
	sync.Mutex
	first, last, count int
	table              string
}

// faults has those of the SQLite databases, by their folders.
var faults sync.Map

func init() {
	sqlite.MustRegisterScalarFunction("write", 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		found, _ := faults.Load(args[0])
		f, table := found.(*fault), args[1].(string)
		f.Lock()
		defer f.Unlock()
		if table != f.table {
			f.count, f.table = f.count+1, table
		}
		if f.first <= f.count && f.count <= f.last {
			f.table = ""
			return nil, errors.New("the disk fails")
		}
		return nil, nil
	})
}

// inject puts triggers on all tables, River's too. mend ends the fault and counts the writes.
func (i installation) inject(first, last int) (mend func() int) {
	if i.at.Database != "" {
		i.exec(fmt.Sprintf(`CREATE SEQUENCE writes;
			CREATE FUNCTION write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
				IF nextval('writes') BETWEEN %d AND %d THEN RAISE disk_full USING MESSAGE = 'the disk fails'; END IF; RETURN NULL; END $$;
			DO $$ DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
				EXECUTE format('CREATE TRIGGER fault AFTER INSERT OR UPDATE OR DELETE ON %%I %%s EXECUTE FUNCTION write()', name,
					CASE WHEN name = 'river_job' THEN 'FOR EACH ROW' ELSE '' END);
			END LOOP; END $$`, first, last))
		return func() int {
			i.exec("DROP FUNCTION write CASCADE")
			return must(strconv.Atoi(i.text("SELECT last_value FROM writes")))
		}
	}
	f := &fault{first: first, last: last}
	faults.Store(i.at.Folder, f)
	i.exec(i.text(`SELECT 'BEGIN;' || group_concat(format('CREATE TRIGGER fault_%s_%s BEFORE %s ON %s BEGIN SELECT write(%Q, ''%s %s''); END;',
		name, value, value, name, '` + i.at.Folder + `', value, name), '') || 'COMMIT;'
		FROM pragma_table_list t, json_each('["INSERT", "UPDATE", "DELETE"]') WHERE t.type = 'table' AND name NOT LIKE 'sqlite%'`))
	return func() int {
		f.Lock()
		defer f.Unlock()
		f.last = 0
		return f.count
	}
}

// survives holds an installation to the promise after a fault: nothing is damaged, and the next run ends as if there had been none.
func (i installation) survives(file ingest.File, want string) {
	// If the very first write has failed, fsck rightly finds the database empty.
	if r := i.check(false); len(r.Damage) > 0 && !strings.Contains(r.Damage[0].Problem, "it is empty") {
		i.Fatalf("fsck finds %+v", r.Damage)
	}
	if got := i.export(); got != want && strings.Count(got, "\n") > 1 {
		i.Error("a part of the values is current")
	}
	i.run(file)
	if i.isWhole(); i.export() != want {
		i.Error("the export differs")
	}
}

// hang separates a run that ends from one that never does.
const hang = 2 * time.Minute

func (i installation) fails(file ingest.File) error {
	ctx, cancel := context.WithTimeout(i.Context(), hang)
	defer cancel()
	err := i.try(ctx, ingest.Request{}, file)
	if ctx.Err() != nil {
		i.Fatal("the run does not end")
	}
	return err
}

var everyWrite = flag.Bool("every-write", false, "fail each write of both databases, once and for good")

// The n-th write to the database fails, once or for good. The slow tests take every n for SQLite, and the others a few.
func TestEveryWriteMayFail(t *testing.T) {
	t.Parallel()
	file := budgetOf(t, "Aue")
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		sound := install(t, database(t))
		count := sound.inject(0, 0)
		sound.run(file)
		writes, want, onceEvery, forGoodEvery := count(), sound.export(), 71, 157
		if t.Logf("%d writes", writes); writes < 40 {
			t.Fatalf("only %d writes were seen", writes)
		}
		switch slow := testenv.Slow(); {
		case *everyWrite:
			onceEvery, forGoodEvery = 1, 1
		case slow && sound.at.Database == "":
			onceEvery, forGoodEvery = 1, 17
		case slow:
			onceEvery, forGoodEvery = 13, 47
		}
		// A driver that cannot write mostly waits, so more run at once than there are cores.
		var cases errgroup.Group
		cases.SetLimit(4)
		try := func(name string, n, last int) {
			cases.Go(func() error {
				t.Run(fmt.Sprint(n, " ", name), func(t *testing.T) {
					i := install(t, database(t))
					mend := i.inject(n, last)
					err := i.fails(file)
					if reached := mend() >= n; err == nil && i.export() != want || err == nil && reached && last != n || err != nil && !strings.Contains(err.Error(), "the disk fails") {
						t.Errorf("the run ends with: %v", err)
					}
					i.survives(file, want)
				})
				return nil
			})
		}
		for n := 1; n <= writes; n++ {
			if n%onceEvery == 0 {
				try("once", n, n)
			}
			if n%forGoodEvery == 0 {
				try("for good", n, 1<<30)
			}
		}
		must(0, cases.Wait())
	})
}

func TestEveryBlobMayFail(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	t.Parallel()
	file, sound := budgetOf(t, "Aue"), install(t, "")
	sound.run(file)
	for _, path := range sound.blobFiles("*") {
		i := install(t, "")
		// A file in the place of its folder stops even root.
		obstacle := filepath.Join(i.at.Folder, must(filepath.Rel(sound.at.Folder, filepath.Dir(path))))
		if category := filepath.Dir(obstacle); filepath.Base(category) == "databases" { // Each database has a name of its own.
			obstacle = category
		}
		must(0, errors.Join(os.MkdirAll(filepath.Dir(obstacle), 0o755), os.WriteFile(obstacle, nil, 0o644)))
		if err := i.fails(file); err == nil && len(must(i.Status.Get(t.Context())).Troubles) == 0 {
			t.Errorf("%s could not be written, and nothing says so", path)
		}
		must(0, os.Remove(obstacle))
		i.survives(file, sound.export())
	}
}
