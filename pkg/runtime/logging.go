package runtime

import (
	"io"
	"log/slog"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// levelDebug is logr's V(1). Deeper levels are the Kubernetes libraries' own, and may show objects' contents.
const levelDebug = slog.Level(-1)

var levels = map[string]slog.Level{"debug": levelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}

func newLogger(w io.Writer, level string, plainText bool) logr.Logger {
	opts := &slog.HandlerOptions{Level: levels[level], ReplaceAttr: nameDebugLevel}
	if plainText {
		return logr.FromSlogHandler(slog.NewTextHandler(w, opts))
	}
	return logr.FromSlogHandler(slog.NewJSONHandler(w, opts))
}

// nameDebugLevel writes "DEBUG" where slog would write "DEBUG+3".
func nameDebugLevel(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.LevelKey && attr.Value.Any() == levelDebug {
		return slog.Any(slog.LevelKey, slog.LevelDebug)
	}
	return attr
}

func useForLibraries(log logr.Logger) {
	ctrllog.SetLogger(log)
	klog.SetLogger(log)
}
