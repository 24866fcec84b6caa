package ocr

import (
	"encoding/binary"
	"image"
)

// tiff puts pictures into one file of many pages, uncompressed. It is the only such form that Tesseract takes from a pipe.
func tiff(pictures []*image.Gray) []byte {
	const long, entrySize = 4, 12
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("II*\x00"), 8)
	for i, p := range pictures {
		const entries = 8
		start := len(file) + 2 + entries*entrySize + 4
		file = le.AppendUint16(file, entries)
		for _, entry := range [entries]struct{ tag, value int }{
			{256, p.Rect.Dx()}, {257, p.Rect.Dy()}, {258, 8 /* bits */}, {259, 1 /* uncompressed */}, {262, 1 /* 0 is black */},
			{273, start}, {278, p.Rect.Dy() /* rows in the one strip */}, {279, len(p.Pix)},
		} {
			file = le.AppendUint32(le.AppendUint32(le.AppendUint16(le.AppendUint16(file, uint16(entry.tag)), long), 1), uint32(entry.value))
		}
		padding, next := len(p.Pix)%2, 0
		if i+1 < len(pictures) {
			next = start + len(p.Pix) + padding
		}
		file = append(append(le.AppendUint32(file, uint32(next)), p.Pix...), make([]byte, padding)...)
	}
	return file
}
