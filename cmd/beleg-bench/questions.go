package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // for the SQL views
	_ "modernc.org/sqlite"
)

// askedTimes is how often a quick question is asked, for its median.
const askedTimes = 5

// ask prints what questions about one town and about all cost.
func (in installation) ask(town string) error {
	fmt.Println("\n| question | wall | CPU | peak |\n|---|--:|--:|--:|")
	defer fmt.Println()
	backup := filepath.Join(in.dir, "backup")
	for _, q := range []struct {
		times int
		args  []string
	}{
		{askedTimes, []string{"export", "--municipality", town}},
		{askedTimes, []string{"figures", "--municipality", town}},
		{askedTimes, []string{"status"}},
		{askedTimes, []string{"search", "Feuerwehr"}},
		{askedTimes, []string{"compare", "ordentliche_aufwendungen"}},
		{1, []string{"compare", "ordentliche_aufwendungen", "Grundschulen"}},
		{1, []string{"export"}},
		{1, []string{"sections"}},
		{1, []string{"backup", backup}},
		{1, []string{"fsck"}},
	} {
		err := timed("beleg "+strings.TrimSuffix(strings.Join(q.args, " "), backup), q.times, func() (usage, error) { return measure(in.beleg, in.args(q.args...)...) })
		if err = errors.Join(err, os.RemoveAll(backup)); err != nil {
			return err
		}
	}
	key, err := in.askViews()
	if err != nil {
		return err
	}
	return in.askPages("/", "/search?q=Feuerwehr", "/budgets/"+url.PathEscape(key))
}

func timed(what string, times int, run func() (usage, error)) (err error) {
	runs := make([]usage, times)
	for i := 0; err == nil && i < times; i++ {
		runs[i], err = run()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	u := median(runs)
	if u.cpu == 0 {
		fmt.Printf("| %s | %.1f ms | | |\n", what, u.wall.Seconds()*1000)
	} else {
		fmt.Printf("| %s | %d ms | %d ms | %d MB |\n", what, u.wall.Milliseconds(), u.cpu.Milliseconds(), u.peak/1e6)
	}
	return nil
}

func wallTime(work func() error) func() (usage, error) {
	return func() (usage, error) {
		start := time.Now()
		err := work()
		return usage{wall: time.Since(start)}, err
	}
}

// askViews takes the town of the first file, and returns its key.
func (in installation) askViews() (key string, err error) {
	db, err := in.openDatabase()
	if err != nil {
		return "", err
	}
	defer db.Close()
	ctx, name := context.Background(), ""
	err = db.QueryRowContext(ctx, "SELECT body_key, body FROM current_parts WHERE file = '00000.pdf'").Scan(&key, &name)
	for _, view := range []string{"verified_values", "current_series", "key_figures"} {
		if err == nil {
			err = timed("one town's rows of "+view, askedTimes, wallTime(func() error {
				rows, err := db.QueryContext(ctx, "SELECT * FROM "+view+" WHERE body = $1", name)
				if err != nil {
					return err
				}
				defer rows.Close()
				found := false
				for rows.Next() {
					found = true
				}
				if !found {
					return errors.Join(rows.Err(), errors.New("it has none"))
				}
				return rows.Err()
			}))
		}
	}
	return key, err
}

// askPages starts a server on loopback.
func (in installation) askPages(paths ...string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := listener.Addr().String()
	server := exec.Command(in.beleg, in.args("serve", "--listen", address)...)
	if err := errors.Join(listener.Close(), server.Start()); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() }() // Its work is done.
	get := func(path string) error {
		answer, err := http.Get("http://" + address + path)
		if err != nil {
			return err
		}
		defer answer.Body.Close()
		if _, err = io.Copy(io.Discard, answer.Body); answer.StatusCode != http.StatusOK {
			err = errors.New(answer.Status)
		}
		return err
	}
	for start := time.Now(); get("/healthz") != nil && time.Since(start) < time.Minute; {
		time.Sleep(100 * time.Millisecond)
	}
	for i := 0; err == nil && i < len(paths); i++ {
		err = timed("the page "+paths[i], askedTimes, wallTime(func() error { return get(paths[i]) }))
	}
	return err
}
