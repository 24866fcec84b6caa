package pdftest

import (
	"bytes"
	"crypto/md5"
	"crypto/rc4"
	"fmt"
)

// padding fills up passwords in the standard security handler.
const padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08" +
	"\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"

// Encrypted is OnePage under 40-bit RC4, with copying forbidden. With an empty password every
// viewer opens it.
func Encrypted(content, password string) []byte { return EncryptedStream("", content, password) }

// EncryptedStream is Encrypted with further entries for the stream of content.
func EncryptedStream(entries, content, password string) []byte {
	const id, permissions = "0123456789abcdef", "\xC0\xFF\xFF\xFF"
	owner := bytes.Repeat([]byte{'o'}, 32)
	key := md5.Sum([]byte((password + padding)[:32] + string(owner) + permissions + id))
	// The content is object 3, generation 0.
	contentKey := md5.Sum(append(key[:5:5], 3, 0, 0, 0, 0))

	f := New()
	f.RawPage("/Contents " + f.Add(Stream(entries, crypt(contentKey[:10], content))))
	handler := f.Add(fmt.Sprintf("<</Filter/Standard/V 1/R 2/P -64/O<%x>/U<%x>>>", owner, crypt(key[:5], padding)))
	f.Trailer = fmt.Sprintf("/Encrypt %s/ID[(%s)(%s)]", handler, id, id)
	return f.Bytes()
}

func crypt(key []byte, text string) string {
	cipher, _ := rc4.NewCipher(key) // fails only on a key's length
	out := []byte(text)
	cipher.XORKeyStream(out, out)
	return string(out)
}
