package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/mail"
	"beleg/internal/flow/inbox"
	"beleg/internal/office/form"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/blobtest"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/mailtest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

func TestInboxRunnersSurviveKillsOnAFolder(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		killInboxRunners(t, database(t), t.TempDir(), t.TempDir(), nil)
	})
}

func TestInboxRunnersSurviveKillsOnAzurite(t *testing.T) {
	server := blobtest.Azure(t)
	server.Setenv(t)
	killInboxRunners(t, "", strings.Replace(server.URL, "?", "/in?", 1), strings.Replace(server.URL, "?", "/out?", 1), nil)
}

func TestInboxRunnersSurviveKillsOnAMailbox(t *testing.T) {
	testenv.SkipUnlessSlow(t)

	server := mailtest.Dovecot(t)
	killInboxRunners(t, "", server.URL, t.TempDir(), server)
}

// bodies is a receiver that honours the id. It keeps each body that has come under it.
type bodies struct {
	sync.Mutex
	byID map[string][]string
}

func (b *bodies) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err == nil {
		b.Lock()
		defer b.Unlock()
		b.byID[r.Header.Get("webhook-id")] = append(b.byID[r.Header.Get("webhook-id")], string(body))
	}
}

func (b *bodies) count() int {
	b.Lock()
	defer b.Unlock()
	return len(b.byID)
}

func killInboxRunners(t *testing.T, database, from, to string, mailbox *mailtest.Server) {
	const files, runners, kills = 120, 4, 24
	var in dropbox.Box
	if mailbox == nil {
		in = must(dropbox.Open(from, dropbox.Options{}))
	}
	var mails [][]byte
	pages := 0
	for i := range files {
		var texts []string
		for range 1 + i%5/4*2 { // Every fifth file is a stack of three.
			texts, pages = append(texts, invoicetest.Invoice(pages)), pages+1
		}
		name, content := fmt.Sprintf("%03d.pdf", i), invoicetest.PDF(invoicetest.Stack(texts...))
		if i%3 == 0 || mailbox != nil { // A mail has a second invoice in one that it forwards.
			second := mailtest.Mail("Anbei", mailtest.File("attachment", name, invoicetest.PDF(invoicetest.Invoice(pages))))
			name, content, pages = name+".eml", mailtest.Mail("Anbei", mailtest.File("attachment", name, content), mailtest.Forwarded(second)), pages+1
		}
		if mailbox == nil {
			must(0, in.Write(t.Context(), name, content, nil))
		} else if mails = append(mails, content); len(mails) == files/2 {
			mailbox.Deliver(mails...)
			break
		}
	}
	received := &bodies{byID: map[string][]string{}}
	hook := httptest.NewServer(received)
	defer hook.Close()
	settings := filepath.Join(t.TempDir(), "beleg.toml")
	must(0, os.WriteFile(settings, []byte("[inbox]\nlease = '15s'\nsettle = '1ms'\n[node]\npoll = '100ms'\nheartbeat = '1s'\n"), 0o644))
	m, args := newMachine(t, database), []string{"inbox", "run", "--config", settings, "--from", from, "--to", to, "--webhook", hook.URL}
	m.env = append(m.env, mail.PasswordVariable+"="+mailtest.Password)
	start := func() *exec.Cmd {
		cmd := m.command(args...)
		cmd.Stderr = new(bytes.Buffer)
		must(0, cmd.Start())
		return cmd
	}
	var running [runners]*exec.Cmd
	for i := range running {
		running[i] = start()
	}
	// Kills go by progress, so that a fast machine gets as many as a slow one. The last files may wait for a dead runner's lease.
	random, killed := rand.New(rand.NewPCG(9, 9)), 0
	for n, deadline := 1, time.Now().Add(5*time.Minute); n <= kills; n++ {
		for received.count() < n*pages/2/kills {
			if time.Sleep(5 * time.Millisecond); time.Now().After(deadline) {
				t.Fatalf("no progress after %d documents: %s", received.count(), running[0].Stderr)
			}
		}
		time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
		i := random.IntN(runners)
		_ = running[i].Process.Kill() // It may have ended.
		if _ = running[i].Wait(); !running[i].ProcessState.Exited() {
			killed++
		}
		running[i] = start()
	}
	for _, cmd := range running {
		if err := cmd.Wait(); err != nil {
			t.Errorf("a runner ended with %v: %s", err, cmd.Stderr)
		}
	}

	inFinal, repeats := pagesInFinal(t, to), 0
	delivered := map[string]int{}
	for id, sent := range received.byID {
		var body struct{ Data inbox.Record }
		must(0, json.Unmarshal([]byte(sent[0]), &body))
		delivered[body.Data.Fields["invoice_number"].Value]++
		if repeats += len(sent) - 1; sent[len(sent)-1] != sent[0] {
			t.Errorf("the id %s has come with different bodies", id)
		}
	}
	for n := range pages {
		if number := invoicetest.Number(n); inFinal[number] != 1 || delivered[number] != 1 {
			t.Errorf("%s is in final/ %d times, and has come under %d ids", number, inFinal[number], delivered[number])
		}
	}
	var left int
	if mailbox == nil {
		left = len(must(in.List(t.Context())))
	} else if left = mailbox.Count("INBOX"); mailbox.Count("beleg") != len(mails) {
		t.Errorf("%d of %d mails have been moved", mailbox.Count("beleg"), len(mails))
	}
	if left > 0 || len(inFinal) != pages || len(delivered) != pages || killed < kills/2 {
		t.Errorf("%d files left, %d pages final, %d delivered, %d kills", left, len(inFinal), len(delivered), killed)
	}
	t.Logf("%d pages after %d kills; the receiver dropped %d repeats", pages, killed, repeats)
}

// pagesInFinal counts the pages by the number printed on them, and wants nothing outside of final/.
func pagesInFinal(t *testing.T, to string) map[string]int {
	out, counts, number := must(dropbox.Open(to, dropbox.Options{})), map[string]int{}, regexp.MustCompile(`RE-\d+`)
	for _, file := range must(out.List(t.Context())) {
		if !strings.HasPrefix(file.Name, "final/") {
			t.Errorf("%s is left over", file.Name)
		}
		if !strings.HasSuffix(file.Name, ".pdf") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(to, file.Name))
		if !filepath.IsAbs(to) {
			content, err = must(out.Claim(t.Context(), file, time.Minute)).Read(t.Context())
		}
		doc := must(pdf.Open(must(content, err), pdf.Options{}))
		pages := must(doc.Range(t.Context(), 1, doc.PageCount()))
		for i := range pages {
			counts[number.FindString(form.Lay(pages[i:i+1]).String())]++
		}
		must(0, doc.Close())
	}
	return counts
}

// BenchmarkInbox times the whole command with its default settings, from its start on an empty data folder.
func BenchmarkInbox(b *testing.B) {
	const invoices = 200
	var cpu time.Duration
	for b.Loop() {
		b.StopTimer()
		m, from, to := newMachine(b, ""), b.TempDir(), b.TempDir()
		for i := range invoices {
			path, settled := filepath.Join(from, invoicetest.Number(i)+".pdf"), time.Now().Add(-time.Minute)
			must(0, os.WriteFile(path, invoicetest.PDF(invoicetest.Invoice(i)), 0o644))
			must(0, os.Chtimes(path, settled, settled))
		}
		b.StartTimer()
		output, state := m.run("inbox", "run", "--from", from, "--to", to)
		if cpu += state.UserTime() + state.SystemTime(); !bytes.HasSuffix(output, fmt.Appendf(nil, "%d final.\n", invoices)) {
			b.Fatalf("%s", output)
		}
	}
	b.ReportMetric(float64(b.N*invoices)/b.Elapsed().Seconds(), "invoices/s")
	b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N*invoices), "cpu-ms/invoice")
}
