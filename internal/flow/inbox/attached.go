package inbox

import (
	"context"
	"fmt"
	"strings"

	"beleg/internal/ext/blob"
)

// takeAttached takes each PDF within a file as if it had been dropped beside it. It says which could not be unpacked.
func (in *Inbox) takeAttached(ctx context.Context, file Document, s *sourceFile) (doubt string, _ error) {
	if file.Format != "" {
		return "", nil
	}
	content, err := s.bytes(ctx)
	if err != nil {
		return "", err
	}
	attached, err := in.survey.AttachedPDFs(ctx, content, file.Depth)
	var faults []string
	for _, a := range attached {
		if a.Fault != "" {
			faults = append(faults, fmt.Sprintf("its attachment %s was not read: %s", a.Name, a.Fault))
			continue
		}
		if err := in.take(ctx, file.within(a.Name, a.Content), a.Content, nil); err != nil {
			return "", err
		}
	}
	return strings.Join(faults, "; "), err
}

// within makes the document that stands for a file within another.
func (d Document) within(name string, content []byte) Document {
	own := Document{State: Claimed, Area: d.Area, Source: string(blob.Sum(content)), Classifier: d.Classifier, CreatedAt: d.CreatedAt}
	own.ID, own.Name, own.Depth = own.fileID(), strings.ToValidUTF8(fmt.Sprintf("%s (%.200s)", d.Name, name), "\uFFFD"), d.Depth+1
	return own
}
