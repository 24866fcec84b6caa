package doctor

import (
	"context"
	"fmt"

	"beleg/internal/paper/pdf/pdfium"
)

// engine checks PDFium and its cache. Trouble with the cache costs only time, so it is never a failure.
func engine(ctx context.Context) []Check {
	if ctx.Err() != nil { // compiling cannot be interrupted
		return nil
	}
	state, err := pdfium.Check()
	started := Check{"pdfium", OK, "starts; it reads the pages that the native engine does not, and draws pictures of pages", ""}
	if err != nil {
		started = Check{"pdfium", Failed, err.Error(), "make sure that this process may map executable memory; until then, read with --engine native"}
	}
	return []Check{started, cache(ctx, state)}
}

func cache(ctx context.Context, state pdfium.CacheState) Check {
	const name, cost = "cache", "so each start of PDFium takes seconds"
	const next = "give this user a cache folder that it may write to (on Linux, XDG_CACHE_HOME)"
	folder, err := pdfium.CacheFolder()
	switch {
	case err != nil:
		return Check{name, Note, fmt.Sprintf("there is none (%v), %s", err, cost), next}
	case state == pdfium.CacheFilled:
		return Check{name, OK, folder + " holds compiled PDFium", ""}
	case state == pdfium.CacheDamaged:
		return Check{name, Note, fmt.Sprintf("%s is damaged, %s", folder, cost), "delete that folder"}
	}
	if err := writable(ctx, folder); err != nil {
		return Check{name, Note, fmt.Sprintf("%s cannot be written to (%v), %s", folder, err, cost), next}
	}
	return Check{name, OK, folder + " will be filled when PDFium is first needed, which takes some seconds", ""}
}
