package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"beleg/internal/ext/fetch/address"
	"beleg/internal/ext/retry"
)

// Reason says why a source yields nothing. The codes are stored, so they never change.
type Reason string

// The reasons for a [Gap].
const (
	BadURL           Reason = "bad_url"
	UnknownHost      Reason = "unknown_host"
	BadCertificate   Reason = "bad_certificate"
	RefusedAddress   Reason = "refused_address"
	Robots           Reason = "robots"
	NotFound         Reason = "not_found"
	Gone             Reason = "gone"
	Forbidden        Reason = "forbidden"
	Rejected         Reason = "rejected"
	TooManyRedirects Reason = "too_many_redirects"
	NotPDF           Reason = "not_pdf"
	TooLarge         Reason = "too_large"
	BadArchive       Reason = "bad_archive"
	BadOParl         Reason = "bad_oparl"
	LimitReached     Reason = "limit_reached"
	NothingFound     Reason = "nothing_found"
)

// Gap is a source's error: asking again at once would not help.
type Gap struct {
	Reason  Reason
	URL     string
	Message string
}

func (g *Gap) Error() string { return g.URL + ": " + g.Message }

func gapf(reason Reason, url, format string, args ...any) *Gap {
	return &Gap{reason, url, printable(fmt.Sprintf(format, args...))}
}

func retryf(url, format string, args ...any) *retry.Error {
	return &retry.Error{Err: fmt.Errorf("%s: %w", url, fmt.Errorf(format, args...))}
}

// classify makes err a *Gap or a *retry.Error. What is not known to be the source's fault is retried.
func classify(url string, err error) error {
	if gap, ok := errors.AsType[*Gap](err); ok {
		return gap
	}
	if temporary, ok := errors.AsType[*retry.Error](err); ok {
		return temporary
	}
	if errors.Is(err, address.ErrRefused) {
		return gapf(RefusedAddress, url, "%v; if it is yours, add this URL as a source of its own", err)
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok && dns.IsNotFound {
		return gapf(UnknownHost, url, "there is no host %s; check the spelling", dns.Name)
	}
	if cert, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return gapf(BadCertificate, url, "the server's certificate is not valid: %v", cert.Err)
	}
	return retryf(url, "%w", err)
}
