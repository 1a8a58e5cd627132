package startup

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net/http"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
)

// webhookTimeout keeps a caller that stalls from holding the webhook's turn.
const webhookTimeout = 10 * time.Second

// serveWebhook serves until ctx ends, whether or not this replica leads. A renewed certificate needs no restart.
func (p *process) serveWebhook(ctx context.Context) {
	_ = await(ctx, "the webhook's certificate and address", quickRetry, func() error {
		certificate, err := certwatcher.New(filepath.Join(p.Options.WebhookCertDir, "tls.crt"), filepath.Join(p.Options.WebhookCertDir, "tls.key"))
		if err != nil {
			return err
		}
		server := &http.Server{
			Addr: p.Options.WebhookAddr, Handler: p.Webhook, ReadTimeout: webhookTimeout, WriteTimeout: webhookTimeout, IdleTimeout: time.Minute,
			TLSConfig: &tls.Config{GetCertificate: certificate.GetCertificate, MinVersion: tls.VersionTLS12},
			ErrorLog:  slog.NewLogLogger(logr.ToSlogHandler(logr.FromContextOrDiscard(ctx)), slog.LevelInfo),
		}
		running, ctx := errgroup.WithContext(ctx)
		defer context.AfterFunc(ctx, func() { _ = server.Close() })()
		running.Go(func() error { return certificate.Start(ctx) })
		running.Go(func() error { return server.ListenAndServeTLS("", "") })
		return running.Wait()
	})
}
