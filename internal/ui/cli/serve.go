package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/ui/web"
)

// shortestToken keeps a token from being guessed.
const shortestToken = 16

func (a *app) serveCommand() *cobra.Command {
	var (
		listen    string
		hosts     []string
		syncEvery time.Duration
		mail      inboxFlags
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web pages and the API, and work the queue",
		Long: "Serve the web pages and the API, and work the queue and the inbox, until interrupted.\n\n" +
			"On loopback it prints a link with a token, which other users of the machine lack. On any other address, and under\n" +
			"a host name, it needs a token of " + fmt.Sprint(shortestToken) + " or more characters in " + config.TokenVariable + ". A browser asks for that as the password.",
		Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, _, err := a.settings()
			if err != nil {
				return err
			}
			served := web.Options{Config: settings, Version: version(), Token: strings.TrimSpace(os.Getenv(config.TokenVariable))}
			served.Hosts = slices.Concat(settings.Serve.Hosts, hosts)
			listener, err := listenFor(cmp.Or(listen, settings.Serve.Listen), &served)
			if err != nil {
				return err
			}
			defer listener.Close()
			served.Log = slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			ctx := cmd.Context()
			return a.withOptions(ctx, driver.Create, func(data *driver.Data, options driver.Options) error {
				options.SyncEvery, options.Log = syncEvery, served.Log
				return drive(ctx, data, options, func(driver *driver.Driver) error {
					return a.serve(ctx, driver, served, mail, listener)
				})
			})
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "", "the `address` to serve on (default "+config.Default().Serve.Listen+")")
	cmd.Flags().StringSliceVar(&hosts, "host", nil, "answer to this host `name` too, as behind a proxy; needs "+config.TokenVariable)
	cmd.Flags().DurationVar(&syncEvery, "sync-every", 0, "fetch each source whose last sync is older than this `time`, such as 24h")
	mail.add(cmd)
	return cmd
}

// serve answers requests and works the inbox, if there is one, until either fails.
func (a *app) serve(ctx context.Context, driver *driver.Driver, options web.Options, mail inboxFlags, listener net.Listener) (err error) {
	if options.Inbox, err = mail.open(ctx, driver, options.Log); err != nil {
		return err
	}
	if settings := mail.over(options.Config.Inbox); settings.From != "" || len(settings.Channels) > 0 {
		if err := options.Inbox.Ready(ctx); err != nil {
			return refusedUsage(err)
		}
	}
	server, err := web.New(driver, options)
	if err != nil {
		return err
	}
	address := "http://" + listener.Addr().String()
	lines := []string{"Serving on " + address}
	if options.Token == "" {
		lines = append(lines, "Open this link, and keep it to yourself: "+address+server.LoginPath())
	}
	if err := a.printLines(lines...); err != nil {
		return err
	}
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error { return server.Serve(ctx, listener) })
	if options.Inbox != nil {
		work.Go(func() error { return options.Inbox.Watch(ctx) })
	}
	return work.Wait()
}

// listenFor opens an address only if that is safe, and adds its name to those that the server answers to.
func listenFor(address string, options *web.Options) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, usageError{fmt.Errorf("--listen: %w; write it like 127.0.0.1:8080", err)}
	}
	// A host name on loopback means a proxy, which brings the network in.
	if open := !resolved.IP.IsLoopback() || len(options.Hosts) > 0; (open || options.Token != "") && len(options.Token) < shortestToken {
		where := strings.Join(append([]string{address}, options.Hosts...), " and as ")
		return nil, usageError{fmt.Errorf("serving on %s needs a token of %d or more characters in %s", where, shortestToken, config.TokenVariable)}
	}
	host, _, _ := net.SplitHostPort(address) // It has been resolved.
	options.Hosts = append(options.Hosts, cmp.Or(host, "localhost"))
	return net.ListenTCP("tcp", resolved)
}
