package storage

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"beleg/internal/ext/blob"
)

// ownEntries are all that beleg puts into a data folder.
var ownEntries = []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm", databaseFile + ".lock", "blobs", "cores", "nodes", "repair"}

// makePrivate closes what has been made or copied with rights for other users. A closed folder hides all that is below it.
// A folder that has other files too, as with "--data .", keeps its mode.
func (s *Storage) makePrivate() {
	closeEntries(s.folder, ownEntries)
	if folder, local := s.BlobFolder(); local {
		folders := []string{string(blob.Databases)}
		for _, category := range blob.Categories() {
			folders = append(folders, string(category))
		}
		closeEntries(string(folder), folders)
	}
}

func closeEntries(folder string, own []string) {
	for _, name := range own {
		closeToOthers(filepath.Join(folder, name))
	}
	entries, err := os.ReadDir(folder)
	if err == nil && len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !slices.Contains(own, e.Name()) }) {
		closeToOthers(folder)
	}
}

func closeToOthers(path string) {
	const others = 0o077
	if info, err := os.Stat(path); err == nil && info.Mode()&others != 0 {
		_ = os.Chmod(path, info.Mode()&^others) // Read-only media and disks without modes must still open.
	}
}
