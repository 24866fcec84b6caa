package picture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"beleg/internal/office/picture"
	"beleg/internal/paper/pdf"
)

// tiffOf has a grey page of 4 by 2 pixels for each list of further tags, given as id and value in turn.
func tiffOf(pages ...[]uint16) []byte {
	order := binary.LittleEndian
	file := append([]byte("II*\x00\x10\x00\x00\x00"), make([]byte, 8)...)
	for i, more := range pages {
		tags := map[uint16]uint16{256: 4, 257: 2, 258: 8, 259: 1, 262: 1, 273: 8, 278: 2, 279: 8}
		for pair := range slices.Chunk(more, 2) {
			tags[pair[0]] = pair[1]
		}
		file = order.AppendUint16(file, uint16(len(tags)))
		for _, id := range slices.Sorted(maps.Keys(tags)) {
			file = order.AppendUint32(order.AppendUint32(order.AppendUint16(order.AppendUint16(file, id), 3), 1), uint32(tags[id]))
		}
		file = order.AppendUint32(file, uint32((len(file)+4)*min(1, len(pages)-1-i)))
	}
	return file
}

func TestEachPictureBecomesAnUprightPage(t *testing.T) {
	var photo, drawing bytes.Buffer
	if err := errors.Join(jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 40, 20)), nil), png.Encode(&drawing, image.NewNRGBA64(image.Rect(0, 0, 20, 40)))); err != nil {
		t.Fatal(err)
	}
	exif := append([]byte("Exif\x00\x00"), tiffOf([]uint16{274, 6})...)
	turned := slices.Concat(photo.Bytes()[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif, photo.Bytes()[2:])
	for want, content := range map[string][]byte{
		"wide ": photo.Bytes(), "tall ": turned, "tall": drawing.Bytes(), "wide tall ": tiffOf(nil, []uint16{254, 1}, []uint16{274, 8}),
	} {
		made, err := picture.PDF(content)
		if err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		doc, err := pdf.Open(made, pdf.Options{})
		if err != nil {
			t.Fatal(err)
		}
		pages, err := doc.Range(t.Context(), 1, doc.PageCount())
		var got []string
		for _, p := range pages {
			if got = append(got, map[bool]string{true: "wide", false: "tall"}[p.Width > p.Height]); p.ImageShare < 99 {
				t.Errorf("%s: the picture covers %d %%", want, p.ImageShare)
			}
		}
		if err := errors.Join(err, doc.Close()); err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		if !picture.Whole(content) || picture.Whole(content[:len(content)-5]) {
			t.Errorf("%s: its end is not known", want)
		}
	}
}

func TestABombAndALoopAreRefused(t *testing.T) {
	loop := tiffOf(nil)
	loop[len(loop)-4] = 0x10
	for want, content := range map[string][]byte{"pixels": tiffOf([]uint16{256, 65000, 257, 65000}), "pages": loop} {
		if _, err := picture.PDF(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a limit of %s", err, want)
		}
	}
}
