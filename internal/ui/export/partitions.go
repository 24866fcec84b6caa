package export

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

// Partitions writes a Parquet file for each Land and year, as land=NW/year=2026/values.parquet.
type Partitions struct {
	folder string
	land   string
	// open has the files of the present Land, by year.
	open map[int]partition
}

type partition struct {
	file   *os.File
	stream Stream
}

// NewPartitions writes into an empty folder.
func NewPartitions(folder string) *Partitions {
	return &Partitions{folder: folder, open: map[int]partition{}}
}

// Write adds a row. Those of one Land must follow each other, so that few files are open.
func (p *Partitions) Write(land string, r *Row) error {
	if land != p.land {
		if err := p.Close(); err != nil {
			return err
		}
		p.land = land
	}
	own, ok := p.open[r.Year]
	if !ok {
		// Readers do not agree on a name for NULL, and take all years for text if one is no number.
		folder := filepath.Join(p.folder, "land="+cmp.Or(land, "none"), "year="+strconv.Itoa(r.Year))
		err := os.MkdirAll(folder, 0o777)
		if err == nil {
			own.file, err = os.OpenFile(filepath.Join(folder, "values"+Parquet.Extension()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		}
		if err != nil {
			return err
		}
		own.stream = newParquet(own.file)
		p.open[r.Year] = own
	}
	return own.stream.Write(r)
}

// Close completes the open files.
func (p *Partitions) Close() (err error) {
	for _, own := range p.open {
		err = errors.Join(err, own.stream.Close(), own.file.Sync(), own.file.Close())
	}
	clear(p.open)
	return err
}
