package dropbox

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// beingWritten opens the file again and forbids others to write, which Windows refuses while one does.
func beingWritten(file *os.File) bool {
	name, err := windows.UTF16PtrFromString(file.Name())
	if err != nil {
		return false
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(handle) // Nothing has been written.
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}
