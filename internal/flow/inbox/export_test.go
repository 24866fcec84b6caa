package inbox

import "context"

// ClaimFirst makes one attempt at some file of the first channel.
func (in *Inbox) ClaimFirst(ctx context.Context) error {
	err := in.Ready(ctx)
	for _, s := range in.channels[0].seen {
		return in.claim(ctx, s)
	}
	return err
}
