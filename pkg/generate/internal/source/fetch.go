package source

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// Fetch downloads what Locate will need. If the module around moduleDir does not pin the service's
// SDK, Fetch adds it to go.mod.
func Fetch(ctx context.Context, moduleDir, service, modelPath string, progress io.Writer) error {
	if err := checkName(service); err != nil {
		return err
	}
	if modelPath != "" {
		if _, err := modelIn(modelPath); err != nil {
			return err
		}
	}
	mod, err := enclosingModule(moduleDir)
	if err != nil {
		return err
	}
	mod.progress = progress
	found, _, err := identify(ctx, mod, service, modelPath)
	if err != nil {
		return err
	}
	sdk, tool := model.SDKModulePrefix+found.pkg, Go{Dir: mod.root, Progress: progress}
	if !mod.pins(sdk) {
		version, err := mod.chooseVersion(ctx, sdk)
		if err != nil {
			return fmt.Errorf("looking for the SDK of %s: %w", found.pkg, err)
		}
		if _, err := tool.Run(ctx, "mod", "edit", "-require="+sdk+"@"+version); err != nil {
			return err
		}
	}
	_, err = tool.Run(ctx, "list", "-mod=mod", "-deps", sdk)
	return err
}

// chooseVersion asks the module proxy or, if that cannot be reached, Go's cache of it.
func (m *goModule) chooseVersion(ctx context.Context, modulePath string) (string, error) {
	tool := Go{Dir: m.root}
	version, err := m.newestThatFits(ctx, tool, modulePath)
	if err == nil {
		return version, nil
	}
	cache, cacheErr := tool.Run(ctx, "env", "GOMODCACHE")
	if cacheErr != nil {
		return "", err
	}
	proxy := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(strings.TrimSpace(string(cache)), "cache", "download"))}
	tool.Env = []string{"GOPROXY=" + proxy.String()}
	if version, cacheErr = m.newestThatFits(ctx, tool, modulePath); cacheErr != nil {
		return "", err
	}
	return version, nil
}

// newestThatFits returns the newest release that raises no version which go.mod pins, so that the
// runtime is built on the SDK core it was tested with. If each raises some, it returns the oldest.
func (m *goModule) newestThatFits(ctx context.Context, tool Go, modulePath string) (string, error) {
	info, err := tool.describe(ctx, "list", "-m", "-json", "-versions", "-retracted", modulePath)
	if err != nil {
		return "", err
	}
	releases := slices.DeleteFunc(info.Versions, func(version string) bool { return semver.Prerelease(version) != "" })
	if len(releases) == 0 {
		return "", fmt.Errorf("%s has no release", modulePath)
	}
	// A later release never requires less than an earlier one.
	tooNew := sort.Search(len(releases), func(i int) bool {
		raises := true
		if err == nil {
			raises, err = m.wouldRaise(ctx, tool, modulePath+"@"+releases[i])
		}
		return raises
	})
	return releases[max(tooNew-1, 0)], err
}

func (m *goModule) wouldRaise(ctx context.Context, tool Go, release string) (bool, error) {
	info, err := tool.describe(ctx, "list", "-m", "-json", release)
	if err != nil {
		return false, err
	}
	text, err := os.ReadFile(info.GoMod)
	if err != nil {
		return false, fmt.Errorf("reading the go.mod of %s: %w", release, err)
	}
	file, err := modfile.ParseLax(info.GoMod, text, nil)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(file.Require, func(r *modfile.Require) bool {
		return m.pins(r.Mod.Path) && semver.Compare(r.Mod.Version, m.version(r.Mod.Path)) > 0
	}), nil
}
