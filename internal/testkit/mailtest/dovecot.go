package mailtest

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2/imapclient"

	"beleg/internal/testkit/testenv"
)

// Password is that of every user.
const Password = "geheim"

// Server is a Dovecot with one user.
type Server struct {
	// URL and TLSURL name its INBOX. CAFile has its certificate.
	URL, TLSURL, CAFile string
	t                   testing.TB
	address             string
}

// settings are those of Dovecot 2.3, as Debian 12 has it.
const settings = `base_dir = %[1]s/run
state_dir = %[1]s/state
log_path = %[1]s/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <%[1]s/cert.pem
ssl_key = <%[1]s/key.pem
default_internal_user = %[2]s
default_internal_group = %[3]s
default_login_user = %[2]s
first_valid_uid = 1
auth_failure_delay = 0
mail_location = maildir:%[1]s/mail/box
mail_fsync = never
passdb {
  driver = static
  args = password=` + Password + `
}
userdb {
  driver = static
  args = uid=%[2]s gid=%[3]s home=%[1]s/mail
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = %[4]d
  }
  inet_listener imaps {
    port = %[5]d
  }
}
`

// Dovecot starts a server for the time of a test. It skips the test if Dovecot is not installed.
func Dovecot(t testing.TB) *Server {
	program, err := exec.LookPath("/usr/sbin/dovecot") // That folder is not on every user's path.
	if err != nil {
		program = testenv.Program(t, "dovecot")
	}
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	account, err := user.Current()
	if os.Geteuid() == 0 { // Dovecot refuses to keep mail as root.
		account, err = user.Lookup("nobody")
	}
	check(err)
	group, err := user.LookupGroupId(account.Gid)
	check(err)
	folder, err := os.MkdirTemp("", "dovecot") //nolint:usetesting // Its sockets need a short path, and its user must reach them.
	check(err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	check(errors.Join(os.Chmod(folder, 0o755), os.Mkdir(folder+"/mail", 0o777), os.Chmod(folder+"/mail", 0o777)))
	var ports [2]int
	var listeners [2]net.Listener
	for i := range ports {
		listeners[i], err = net.Listen("tcp", "127.0.0.1:0")
		check(err)
		ports[i] = listeners[i].Addr().(*net.TCPAddr).Port
	}
	check(errors.Join(listeners[0].Close(), listeners[1].Close(), writeCertificate(folder),
		os.WriteFile(folder+"/conf", fmt.Appendf(nil, settings, folder, account.Username, group.Name, ports[0], ports[1]), 0o644)))
	cmd := exec.Command(program, "-F", "-c", folder+"/conf")
	cmd.Stderr = os.Stderr
	check(cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() })
	s := &Server{CAFile: filepath.Join(folder, "cert.pem"), t: t, address: fmt.Sprint("127.0.0.1:", ports[0])}
	s.URL, s.TLSURL = "imap://post@"+s.address+"/INBOX", fmt.Sprintf("imaps://post@127.0.0.1:%d/INBOX", ports[1])
	for end := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if err = s.with(func(*imapclient.Client) error { return nil }); err == nil {
			return s
		} else if log, _ := os.ReadFile(folder + "/log"); time.Now().After(end) {
			t.Fatalf("Dovecot has not started: %v\n%s", err, log)
		}
	}
}

// writeCertificate borrows the one for 127.0.0.1 that Go's test servers have.
func writeCertificate(folder string) error {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	return errors.Join(err,
		os.WriteFile(folder+"/cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o644),
		os.WriteFile(folder+"/key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
}

func (s *Server) with(use func(*imapclient.Client) error) error {
	client, err := imapclient.DialInsecure(s.address, nil)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := client.Login("post", Password).Wait(); err != nil {
		return err
	}
	return use(client)
}

// Deliver puts mails into the INBOX.
func (s *Server) Deliver(mails ...[]byte) {
	err := s.with(func(c *imapclient.Client) (err error) {
		for _, mail := range mails {
			command := c.Append("INBOX", int64(len(mail)), nil)
			_, unwritten := command.Write(mail)
			unclosed := command.Close()
			_, refused := command.Wait()
			err = errors.Join(err, unwritten, unclosed, refused)
		}
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

// Count gives the number of mails in a folder, and 0 if there is no such folder.
func (s *Server) Count(folder string) (count int) {
	err := s.with(func(c *imapclient.Client) error {
		if selected, err := c.Select(folder, nil).Wait(); err == nil {
			count = int(selected.NumMessages)
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return count
}
