package child

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

var errProtocol = errors.New("it speaks another protocol")

// process is the parent's end of one process.
type process struct {
	cmd     *exec.Cmd
	stdin   io.Closer
	w       *bufio.Writer
	r       *bufio.Reader
	stderr  head
	greeted bool
}

func start(command []string) (*process, error) {
	c := &process{cmd: exec.Command(command[0], command[1:]...)}
	// A slot stands for one processor. A second one would be spent on collecting garbage.
	c.cmd.Env = append(slices.DeleteFunc(os.Environ(), isSecret), "GOMAXPROCS=1")
	c.cmd.Stderr = &c.stderr
	stdin, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.stdin, c.w, c.r = stdin, bufio.NewWriter(stdin), bufio.NewReader(stdout)
	return c, c.cmd.Start()
}

// isSecret picks the variables that a stage has no use for, and a PDF must not get at.
func isSecret(setting string) bool {
	prefixes := []string{"ANTHROPIC_", "AWS_", "AZURE_", "PG", "BELEG_DATABASE_URL=", "BELEG_BLOBS=", "BELEG_WEBHOOK_", "BELEG_INBOX_", "BELEG_TOKEN="}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(setting, prefix) })
}

func (c *process) ask(request requestHead) (answer Answer, err error) {
	if !c.greeted {
		line, err := c.r.ReadSlice('\n')
		if len(line) == 0 {
			return answer, err
		}
		if string(line) != Greeting {
			return answer, fmt.Errorf("%w: it said %.40q, not %q", errProtocol, line, Greeting)
		}
		c.greeted = true
	}
	if err = send(c.w, request, request.Inputs...); err == nil {
		err = readHead(c.r, &answer)
	}
	if err == nil {
		answer.Artifact, err = readFrame(c.r)
	}
	return answer, err
}

// kill fails only if the process has ended already.
func (c *process) kill() { _ = c.cmd.Process.Kill() }

// end lets the process go and returns its last words, if it did not end well.
func (c *process) end() string {
	const grace = 2 * time.Second
	_ = c.stdin.Close()
	defer time.AfterFunc(grace, c.kill).Stop()
	err := c.cmd.Wait()
	if err == nil {
		return ""
	}
	line, _, _ := strings.Cut(strings.TrimSpace(string(c.stderr)), "\n")
	return cmp.Or(strings.TrimPrefix(line, "beleg: "), err.Error())
}

// head keeps the start of what is written, where Go names the cause of a crash.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const kept = 500
	*h = append(*h, p[:min(len(p), kept-len(*h))]...)
	return len(p), nil
}
