package charset

import "testing"

func TestDecode(t *testing.T) {
	for _, data := range []string{"ä\n", "\ufeffä\r\n", "a\u0308\r", "\xe4\n\x1a", "\xff\xfe\xe4\x00\n\x00", "\x00\xe4\x00\n", "ä\x00\n"} {
		if got, err := Decode([]byte(data)); got != "ä\n" || err != nil {
			t.Errorf("%q gave %q, %v", data, got, err)
		}
	}
}
