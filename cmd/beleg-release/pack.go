package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// member is a file of an archive. It has its own mode, since a clone on Windows knows no executable bit.
type member struct {
	name    string
	mode    fs.FileMode
	content []byte
}

func packTar(out io.Writer, folder string, at time.Time, members []member) error {
	packed := gzip.NewWriter(out)
	w := tar.NewWriter(packed)
	for _, m := range members {
		if err := w.WriteHeader(&tar.Header{Name: folder + "/" + m.name, Mode: int64(m.mode), Size: int64(len(m.content)), ModTime: at}); err != nil {
			return err
		}
		if _, err := w.Write(m.content); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), packed.Close())
}

func packZip(out io.Writer, folder string, at time.Time, members []member) error {
	w := zip.NewWriter(out)
	for _, m := range members {
		header := &zip.FileHeader{Name: folder + "/" + m.name, Method: zip.Deflate, Modified: at}
		header.SetMode(m.mode)
		file, err := w.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(m.content); err != nil {
			return err
		}
	}
	return w.Close()
}
