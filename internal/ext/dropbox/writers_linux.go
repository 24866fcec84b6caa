package dropbox

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// beingWritten asks the kernel, which grants no read lease on a file that is open for writing. It answers only the file's
// owner, and knows nothing of writers on other machines.
func beingWritten(file *os.File) bool {
	var disk unix.Statfs_t
	if unix.Fstatfs(int(file.Fd()), &disk) != nil {
		return false
	}
	switch uint32(disk.Type) {
	case unix.NFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.FUSE_SUPER_MAGIC, unix.V9FS_MAGIC, unix.CEPH_SUPER_MAGIC:
		return false // Some of these refuse for other reasons.
	}
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK); err != nil {
		return errors.Is(err, unix.EAGAIN)
	}
	_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // Closing the file frees it too.
	return false
}
