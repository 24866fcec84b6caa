//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"beleg/internal/testkit/blobtest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

func undisturbed(t *testing.T, folder string) string {
	m := newMachine(t, "")
	m.run("run", folder)
	return m.export()
}

// killRun kills 'beleg run' at a random moment after its start, which can hit the migrations and the queueing too.
func killRun(m machine, files []string, within time.Duration) {
	for ; ; within = within/2 + 1 {
		cmd := m.command(append([]string{"run"}, files...)...)
		must(0, cmd.Start())
		time.Sleep(rand.N(within))
		_ = cmd.Process.Kill() // It may have been faster.
		if err := cmd.Wait(); !cmd.ProcessState.Exited() {
			return
		} else if err != nil {
			m.t.Fatalf("the run ended with %v", err)
		}
	}
}

// killWorker queues new files, and kills a worker at a random moment after it has finished a job.
func killWorker(m machine, files []string, within time.Duration) (killed time.Time) {
	m.run(append([]string{"run", "--no-wait"}, files...)...)
	w := m.work()
	w.await(m.t, 1, "msg=done")
	time.Sleep(rand.N(within))
	killed = time.Now()
	if w.end(os.Kill) == nil {
		m.t.Fatal("the worker outlived its kill")
	}
	return killed
}

// TestKilledThirtyTimes adds files before each kill, so that there is work left however fast the machine is.
func TestKilledThirtyTimes(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	const kills, added = 30, 4
	const count = kills * added
	folder, _ := budgets(t, count)
	files, want := must(filepath.Glob(filepath.Join(folder, "*.pdf"))), undisturbed(t, folder)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		m := newMachine(t, database(t))
		for i := range kills {
			if batch := files[:(i+1)*added]; i%2 == 0 {
				killRun(m, batch, time.Duration(i+4)*10*time.Millisecond)
			} else {
				killWorker(m, batch, 100*time.Millisecond)
			}
		}
		m.run("run", folder)
		tally := m.eachOnce(count)
		if got := m.export(); got != want || tally["taken-over"] == 0 {
			t.Errorf("exported %s, undisturbed %s; journal %v", got, want, tally)
		}
		t.Logf("%s; %d jobs done, %d taken over, %d retried", want, tally["done"], tally["taken-over"], tally["retry"])
	})
}

// killAtWork kills workers until one leaves a job in its name. It counts the budgets that it has queued.
func killAtWork(t *testing.T, m machine) (killed time.Time, count int) {
	const added, most = 8, 80
	folder, _ := budgets(t, most)
	files := must(filepath.Glob(filepath.Join(folder, "*.pdf")))
	for count = added; count <= most; count += added {
		killed = killWorker(m, files[:count], 1)
		var status struct{ Nodes []struct{ Running int } }
		output, _ := m.run("status", "--format", "json")
		must(0, json.Unmarshal(output, &status))
		if len(status.Nodes) == 1 && status.Nodes[0].Running > 0 {
			return killed, count
		}
	}
	t.Fatal("no worker was caught at work")
	return killed, 0
}

func TestRestartTakesOverBeforeItsFirstJob(t *testing.T) {
	m := newMachine(t, "")
	killAtWork(t, m)
	started := time.Now()
	w := m.work()
	if first := <-w.lines; !strings.Contains(first, "took over") {
		t.Errorf("the restart began with %s", first)
	}
	t.Logf("took over %s after the start", time.Since(started))
	w.await(t, 1, "msg=started")
	must(0, w.end(os.Interrupt))
}

// TestOtherMachineTakesOver has the default settings, and a second data folder that shows no lock of the first.
func TestOtherMachineTakesOver(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	t.Parallel()
	database, blobs := pgtest.Database(t), "BELEG_BLOBS="+t.TempDir()
	killed, count := killAtWork(t, newMachine(t, database, blobs))
	other := newMachine(t, database, blobs)
	other.run("work", "--until-idle")
	if tally := other.eachOnce(count); tally["taken-over"] == 0 {
		t.Errorf("nothing was taken over: %v", tally)
	}
	t.Logf("all done %s after the kill", time.Since(killed))
}

func TestCtrlCStopsCleanly(t *testing.T) {
	const count = 12
	folder, _ := budgets(t, count)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		m := newMachine(t, database(t))
		m.run("run", folder, "--no-wait")
		cmd := m.command("work")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		w := start(cmd)
		w.await(t, 5, "msg=done")
		// A terminal signals the whole group, and so the children too.
		signalled := time.Now()
		must(0, syscall.Kill(-w.Process.Pid, syscall.SIGINT))
		w.await(t, 1, "msg=stopped")
		if err := w.Wait(); err != nil {
			t.Errorf("the worker ended with %v", err)
		}
		t.Logf("stopped in %s", time.Since(signalled))
		status, _ := m.run("status", "--format", "json")
		left := must(os.ReadDir(filepath.Join(m.data, "nodes")))
		if !bytes.Contains(status, []byte(`"nodes": []`)) || bytes.Count(status, []byte(`"running": 0`)) != 5 || len(left) > 0 {
			t.Errorf("left %v and %s", left, status)
		}
		m.run("work", "--until-idle")
		m.eachOnce(count)
	})
}

func TestTwoCommandsShareANewFolder(t *testing.T) {
	const count = 12
	folder, _ := budgets(t, count)
	m := newMachine(t, "")
	var output bytes.Buffer
	other := m.command("run", folder)
	other.Stderr = &output
	must(0, other.Start())
	m.run("run", folder)
	if err := other.Wait(); err != nil {
		t.Errorf("the other command: %v\n%s", err, &output)
	}
	m.eachOnce(count)
}

func TestThreeNodesOutliveARestartOfPostgres(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	t.Parallel()
	const count = 200
	s3, postgres := blobtest.S3(t), pgtest.Start(t)
	database, env := postgres.Database(t), append(s3.Env, "BELEG_BLOBS="+s3.URL)
	folder, _ := budgets(t, count)
	operator := newMachine(t, database, env...)
	operator.run("run", folder, "--no-wait")
	started := time.Now()
	var workers []worker
	for range 3 {
		workers = append(workers, newMachine(t, database, env...).work())
	}
	for _, w := range workers {
		w.await(t, count/10, "msg=done")
	}
	// The nodes share the imports unevenly, so only their sum is waited for.
	for pgtest.Count(t, database, "runs") < count/5 {
		time.Sleep(50 * time.Millisecond)
	}
	postgres.Crash(t, func() {
		for _, w := range workers {
			w.await(t, 1, "connect")
		}
	})
	midway := 0
	for _, e := range operator.journal() {
		if e.Stage == "import" {
			midway++
		}
	}
	// A node without slots only waits for the others.
	idle := filepath.Join(t.TempDir(), "idle.toml")
	must(0, os.WriteFile(idle, []byte("pools = {fetch = 0, cpu = 0, db = 0}"), 0o644))
	operator.run("work", "--until-idle", "--config", idle)
	took := time.Since(started)
	for _, w := range workers {
		if err := w.end(os.Interrupt); err != nil {
			t.Errorf("a worker ended with %v", err)
		}
	}
	tally := operator.eachOnce(count)
	if runs := pgtest.Count(t, database, "runs"); runs != count || midway >= count {
		t.Errorf("%d import runs, %d of them before the restart", runs, midway)
	}
	if got, want := operator.export(), undisturbed(t, folder); got != want {
		t.Errorf("exported %s, undisturbed %s", got, want)
	}
	t.Logf("in %s, restarted after %d imports: %v", took, midway, tally)
}
