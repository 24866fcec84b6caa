// Package mailtest writes mails for tests, and runs a Dovecot on loopback.
package mailtest

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strings"
)

// Mail has a text and some parts, as [File] and [Forwarded] give them.
func Mail(text string, parts ...string) []byte {
	boundary := fmt.Sprintf("b%08x", crc32.ChecksumIEEE([]byte(text+strings.Join(parts, ""))))
	mail := "From: post@example.org\r\nTo: eingang@example.org\r\nSubject: =?iso-8859-1?q?Post_f=FCr_Sie?=\r\nMIME-Version: 1.0\r\n" +
		"Content-Type: multipart/mixed; boundary=" + boundary + "\r\n\r\n"
	for _, part := range append([]string{"Content-Type: text/plain; charset=utf-8\r\n\r\n" + text}, parts...) {
		mail += "--" + boundary + "\r\n" + part + "\r\n"
	}
	return []byte(mail + "--" + boundary + "--\r\n")
}

// File is a part with the disposition "attachment" or "inline".
func File(disposition, name string, content []byte) string {
	const width = 76
	var lines []string
	for text := base64.StdEncoding.EncodeToString(content); text != ""; text = text[min(width, len(text)):] {
		lines = append(lines, text[:min(width, len(text))])
	}
	return fmt.Sprintf("Content-Type: application/octet-stream\r\nContent-Disposition: %s; filename=%q\r\nContent-Transfer-Encoding: base64\r\n\r\n%s",
		disposition, name, strings.Join(lines, "\r\n"))
}

// Forwarded is a mail as a part of another.
func Forwarded(mail []byte) string { return "Content-Type: message/rfc822\r\n\r\n" + string(mail) }
