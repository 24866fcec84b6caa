package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"beleg/internal/ext/config"
	"beleg/internal/ext/dropbox"
)

const (
	// PasswordVariable has the password of a channel that names no other.
	PasswordVariable = "BELEG_IMAP_PASSWORD"
	defaultMoveTo    = "beleg"
	// patience is for one exchange, such as the download of the largest mail.
	patience = 5 * time.Minute
)

// IsLocation reports whether a channel is an IMAP folder.
func IsLocation(location string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(location), "://")
	return strings.Contains(location, "://") && (scheme == "imap" || scheme == "imaps")
}

// Folder is an IMAP folder as a channel. It connects when it is first used and after each fault, and is safe for concurrent use.
type Folder struct {
	address      *url.URL
	name, moveTo string
	passwordEnv  string
	tls          *tls.Config
	leases       dropbox.Registry

	mu     sync.Mutex
	client *imapclient.Client
}

// Open takes a URL like imaps://user@host/INBOX. No error quotes it, since it may hold a password by mistake.
func Open(c config.Channel, leases dropbox.Registry) (*Folder, error) {
	u, err := url.Parse(c.From)
	if err != nil || u.Hostname() == "" || u.User.Username() == "" || u.RawQuery != "" {
		return nil, errors.New("write a mail folder like imaps://USER@HOST/INBOX")
	}
	f := &Folder{
		address: u, name: cmp.Or(strings.Trim(u.Path, "/"), "INBOX"), moveTo: cmp.Or(c.MoveTo, defaultMoveTo),
		passwordEnv: cmp.Or(c.PasswordEnv, PasswordVariable), tls: &tls.Config{ServerName: u.Hostname()}, leases: leases,
	}
	if _, given := u.User.Password(); given {
		return nil, fmt.Errorf("take the password out of the mail folder's URL, and set %s", f.passwordEnv)
	}
	if strings.EqualFold(f.name, f.moveTo) {
		return nil, fmt.Errorf("mails would be moved from %s to itself; give another move_to", f.name)
	}
	if c.CAFile != "" {
		certificates, err := os.ReadFile(c.CAFile)
		if f.tls.RootCAs = x509.NewCertPool(); err != nil || !f.tls.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("ca_file %s: %w", c.CAFile, cmp.Or(err, errors.New("it has no certificate in PEM")))
		}
	}
	return f, nil
}

// Location implements [dropbox.Source].
func (f *Folder) Location() string { return f.locationOf(f.name) }

// Destination is the location of the folder that mails are moved to.
func (f *Folder) Destination() string { return f.locationOf(f.moveTo) }

func (f *Folder) locationOf(name string) string {
	return (&url.URL{Scheme: f.address.Scheme, User: f.address.User, Host: f.address.Host, Path: "/" + name}).String()
}

// connect sends the password in the clear only within this machine.
func (f *Folder) connect(ctx context.Context) (client *imapclient.Client, err error) {
	password := strings.TrimRight(os.Getenv(f.passwordEnv), "\r\n")
	if password == "" {
		return nil, fmt.Errorf("%s is not set", f.passwordEnv)
	}
	host, secure, port := f.address.Hostname(), f.address.Scheme == "imaps", "143"
	if secure {
		port = "993"
	}
	const dialTime = 30 * time.Second
	conn, err := (&net.Dialer{Timeout: dialTime}).DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(f.address.Port(), port)))
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String()) // Without one it is not this machine.
	switch {
	case secure:
		secured := tls.Client(conn, f.tls)
		if err = secured.HandshakeContext(ctx); err == nil {
			client = imapclient.New(secured, nil)
		}
	case peer.Addr().IsLoopback() && f.tls.RootCAs == nil:
		client = imapclient.New(conn, nil)
	default:
		client, err = imapclient.NewStartTLS(conn, &imapclient.Options{TLSConfig: f.tls})
	}
	if err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("encrypt the connection: %w", err)
	}
	if err = client.Login(f.address.User.Username(), password).Wait(); err != nil {
		err = fmt.Errorf("log in with the password in %s: %w", f.passwordEnv, err)
	} else if caps := client.Caps(); !caps.Has(imap.CapMove) && !caps.Has(imap.CapUIDPlus) {
		err = errors.New("the server knows neither MOVE nor UIDPLUS, so moving one mail could erase others")
	}
	if err != nil {
		_ = client.Close()
		return nil, err
	}
	return client, nil
}

// with selects the folder anew for each exchange, so that it sees new mails and knows whether the UIDs still hold.
func (f *Folder) with(ctx context.Context, use func(*imapclient.Client, *imap.SelectData) error) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if f.client == nil || f.client.State() == imap.ConnStateLogout {
		if f.client, err = f.connect(ctx); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	client := f.client
	defer context.AfterFunc(ctx, func() { _ = client.Close() })()
	selected, err := client.Select(f.name, nil).Wait()
	if err != nil {
		err = fmt.Errorf("open the folder %s: %w", f.name, err)
	} else {
		err = use(client, selected)
	}
	if err != nil && !errors.Is(err, dropbox.ErrChanged) {
		_, f.client = client.Close(), nil
		return cmp.Or(ctx.Err(), err)
	}
	return err
}

// Close ends the connection. The folder may be used again.
func (f *Folder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.client != nil {
		_, f.client = f.client.Close(), nil // Nothing is unsaved.
	}
	return nil
}

// List gives the mails, read or not, but for those that are marked as deleted.
func (f *Folder) List(ctx context.Context) (files []dropbox.File, _ error) {
	err := f.with(ctx, func(c *imapclient.Client, selected *imap.SelectData) error {
		if selected.NumMessages == 0 {
			return nil
		}
		mails, err := c.Fetch(imap.SeqSet{{Start: 1}}, &imap.FetchOptions{UID: true, Flags: true, RFC822Size: true, InternalDate: true}).Collect()
		for _, m := range mails {
			if m.UID != 0 && !isDeleted(m.Flags) {
				files = append(files, dropbox.File{
					Name: fmt.Sprintf("mail-%d.eml", m.UID), Size: m.RFC822Size, Modified: m.InternalDate, Changed: m.InternalDate,
					Version: fmt.Sprint(selected.UIDValidity, " ", m.UID), Whole: true,
				})
			}
		}
		return err
	})
	return files, err
}

func isDeleted(flags []imap.Flag) bool {
	for _, flag := range flags {
		if strings.EqualFold(string(flag), string(imap.FlagDeleted)) {
			return true
		}
	}
	return false
}

// Claim implements [dropbox.Source]. IMAP has no leases, so they are the database's.
func (f *Folder) Claim(ctx context.Context, file dropbox.File, term time.Duration) (_ dropbox.Claim, err error) {
	c := &claim{folder: f}
	if _, err := fmt.Sscan(file.Version, &c.validity, &c.uid); err != nil {
		return nil, err
	}
	c.Registered, err = f.leases.Take(ctx, "mail "+f.Location()+" "+file.Version, term)
	return c, err
}

type claim struct {
	*dropbox.Registered
	folder   *Folder
	validity uint32
	uid      imap.UID
}

func (c *claim) with(ctx context.Context, use func(*imapclient.Client, imap.UIDSet) error) error {
	return c.folder.with(ctx, func(client *imapclient.Client, selected *imap.SelectData) error {
		if selected.UIDValidity != c.validity { // The number may be another mail's by now.
			return dropbox.ErrChanged
		}
		return use(client, imap.UIDSetNum(c.uid))
	})
}

// Read leaves the mail unread for people.
func (c *claim) Read(ctx context.Context) (content []byte, _ error) {
	whole := &imap.FetchItemBodySection{Peek: true}
	err := c.with(ctx, func(client *imapclient.Client, uid imap.UIDSet) error {
		mails, err := client.Fetch(uid, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{whole}}).Collect()
		for _, m := range mails {
			if m.UID == c.uid && len(content) == 0 {
				content = m.FindBodySection(whole)
			}
		}
		if err == nil && len(content) == 0 {
			return dropbox.ErrChanged
		}
		return err
	})
	return content, err
}

// Delete moves the mail. It makes the folder for that if it has to.
func (c *claim) Delete(ctx context.Context) error {
	if err := c.Renew(ctx); err != nil {
		return err
	}
	return c.with(ctx, func(client *imapclient.Client, uid imap.UIDSet) error {
		to := c.folder.moveTo
		err := move(client, uid, to)
		if _, refused := errors.AsType[*imap.Error](err); refused {
			_ = client.Create(to, nil).Wait() // Another runner may have made it. If it is missing, the move says so.
			_ = client.Subscribe(to).Wait()   // It is only for mail programs to show it.
			err = move(client, uid, to)
		}
		if err != nil {
			return fmt.Errorf("its documents are stored, but it cannot be moved to the folder %s; check move_to: %w", to, err)
		}
		return nil
	})
}

// move waits for the copy. Without MOVE, the library would send the deletion before it knows that there is one.
func move(client *imapclient.Client, uid imap.UIDSet, to string) error {
	if client.Caps().Has(imap.CapMove) {
		_, err := client.Move(uid, to).Wait()
		return err
	}
	if _, err := client.Copy(uid, to).Wait(); err != nil {
		return err
	}
	if err := client.Store(uid, &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close(); err != nil {
		return err
	}
	return client.UIDExpunge(uid).Close()
}
