package deliver

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// The expected value is from: printf 'msg_1.1700000000.{}' | openssl dgst -sha256 -hmac secret -binary | base64
func TestSign(t *testing.T) {
	got, err := Sign("whsec_c2VjcmV0", "msg_1", time.Unix(1700000000, 0), []byte("{}"))
	if want := "v1,A5oIrJxXPB/PkULSoVu0e4khvPiqpF9vljmhkSKg0FI="; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestRedirectFailsAndTheURLStaysSecret(t *testing.T) {
	server := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	defer server.Close()
	err := Webhook{URL: server.URL + "/token"}.Post(t.Context(), "id", time.Now(), nil)
	if err == nil || !strings.Contains(err.Error(), "307") || strings.Contains(err.Error(), "token") {
		t.Errorf("got %v", err)
	}
}
