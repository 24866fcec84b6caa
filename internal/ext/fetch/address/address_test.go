package address

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func TestPublic(t *testing.T) {
	for list, want := range map[string]bool{
		"11.0.0.1 172.32.0.1 100.128.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::b00:1": true,
		`127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 198.18.0.1 224.0.0.1
		255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1 fd00::1 fe80::1%eth0 fec0::1 ff02::1`: false,
	} {
		for s := range strings.FieldsSeq(list) {
			if got := Public(netip.MustParseAddr(s)); got != want {
				t.Errorf("Public(%s) = %v", s, got)
			}
		}
	}
}

func TestOnlyCheckedAddressesAreDialled(t *testing.T) {
	var dialled []string
	fake := Network{
		Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
			addrs := []netip.Addr{netip.MustParseAddr("127.0.0.1"), netip.MustParseAddr("11.0.0.1")}
			if host == "inner.test" {
				return addrs[:1], nil
			}
			return addrs, nil
		},
		Dial: func(_ context.Context, _, address string) (net.Conn, error) {
			dialled = append(dialled, address)
			return nil, net.ErrClosed
		},
	}
	for _, host := range []string{"inner.test", "127.0.0.1", "[::ffff:7f00:1]", "2130706433", "0x7f000001", "0177.0.0.1", "127.1", "127.0.0.1."} {
		if _, err := fake.DialPublic(t.Context(), "tcp", host+":80"); !errors.Is(err, ErrRefused) {
			t.Errorf("%s: got %v", host, err)
		}
	}
	if _, err := fake.DialPublic(t.Context(), "tcp", "mixed.test:80"); !errors.Is(err, net.ErrClosed) || !slices.Equal(dialled, []string{"11.0.0.1:80"}) {
		t.Errorf("dialled %v: %v", dialled, err)
	}
	if err := fake.Check(t.Context(), "mixed.test"); !errors.Is(err, ErrRefused) {
		t.Errorf("a proxy could pick the private address, yet Check gave %v", err)
	}
}
