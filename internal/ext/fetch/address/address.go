// Package address keeps links and redirects from reaching into the network
// that the program runs in.
package address

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"
)

// ErrRefused reports a host without a public address.
var ErrRefused = errors.New("not a public address")

// dialTimeout is the time for one address, after which the host's next is tried.
const dialTimeout = 10 * time.Second

// special lists the ranges of IANA's special-purpose registries that netip has no method for.
var special = sync.OnceValue(func() (ranges []netip.Prefix) {
	for s := range strings.FieldsSeq(`0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15
		198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 2001::/23 2001:db8::/32 2002::/16 3fff::/20
		168.63.129.16/32`) { // the last is Azure's platform address, local to each machine
		ranges = append(ranges, netip.MustParsePrefix(s))
	}
	return ranges
})

// Public reports whether a is an address on the internet. An IPv4 address inside
// an IPv6 one (mapped, or behind NAT64) is judged as itself.
func Public(a netip.Addr) bool {
	a = a.WithZone("").Unmap()
	if a.Is6() {
		b := a.As16()
		if [12]byte(b[:12]) == [12]byte{0, 0x64, 0xff, 0x9b} {
			return Public(netip.AddrFrom4([4]byte(b[12:])))
		}
		if b[0]>>5 != 1 { // outside 2000::/3
			return false
		}
	}
	return a.IsGlobalUnicast() && !a.IsPrivate() && !slices.ContainsFunc(special(), func(p netip.Prefix) bool { return p.Contains(a) })
}

// Network resolves and dials. A nil field stands for the system's.
type Network struct {
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

// Resolve returns the addresses of host. It refuses numbers such as "0x7f.1" or
// "2130706433", which some resolvers and proxies take for an address.
func (n Network) Resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if a, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{a}, nil
	}
	name := strings.ToLower(strings.TrimRight(host, "."))
	last := name[strings.LastIndexByte(name, '.')+1:]
	if strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x") {
		return nil, fmt.Errorf("%s is an IP address in an unusual spelling: %w", host, ErrRefused)
	}
	if n.Lookup != nil {
		return n.Lookup(ctx, host)
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

// Check fails unless every address of host is public. It is for requests through
// a proxy, which picks the address itself.
func (n Network) Check(ctx context.Context, host string) error {
	addrs, err := n.Resolve(ctx, host)
	for _, a := range addrs {
		if !Public(a) {
			return fmt.Errorf("%s is at %s: %w", host, a, ErrRefused)
		}
	}
	return err
}

// DialPublic connects to a public address of hostport. It dials the very address
// that it checked, so a second DNS answer cannot slip in between.
func (n Network) DialPublic(ctx context.Context, _, hostport string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(hostport)
	if err != nil {
		return nil, err
	}
	addrs, err := n.Resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	public := slices.DeleteFunc(slices.Clone(addrs), func(a netip.Addr) bool { return !Public(a) })
	if len(public) == 0 {
		return nil, fmt.Errorf("%s is at %s: %w", host, addrs, ErrRefused)
	}
	return n.DialAt(ctx, public, hostport)
}

// DialAt connects to the port of hostport at the first of addrs that answers, unchecked.
func (n Network) DialAt(ctx context.Context, addrs []netip.Addr, hostport string) (net.Conn, error) {
	_, port, err := net.SplitHostPort(hostport)
	if err != nil {
		return nil, err
	}
	dial := n.Dial
	if dial == nil {
		dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	err = fmt.Errorf("%s has no address", hostport)
	for _, a := range addrs {
		var conn net.Conn
		if conn, err = dial(ctx, "tcp", net.JoinHostPort(a.Unmap().String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}
