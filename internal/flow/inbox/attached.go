package inbox

import (
	"context"
	"fmt"
	"strings"

	"beleg/internal/ext/blob"
)

// takeAttached takes each PDF within a file as if it had been dropped beside it. It says which could not be unpacked.
func (in *Inbox) takeAttached(ctx context.Context, file Document, s *sourceFile) (doubt string, _ error) {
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
		own := Document{State: Claimed, Area: file.Area, Source: string(blob.Sum(a.Content)), Classifier: file.Classifier, CreatedAt: file.CreatedAt}
		own.ID, own.Name, own.Depth = own.fileID(), strings.ToValidUTF8(fmt.Sprintf("%s (%s)", file.Name, a.Name), "\uFFFD"), file.Depth+1
		if err := in.take(ctx, own, a.Content); err != nil {
			return "", err
		}
	}
	return strings.Join(faults, "; "), err
}
