package heap

import "syscall"

// Many distributions give huge pages only on request, and Go makes none.
func adviseHugePages(block []byte) {
	_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) // A kernel without them refuses, and nothing is lost.
}
