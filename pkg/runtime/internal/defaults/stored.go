package defaults

import (
	"maps"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// storedPrefix marks the entries of status.ownership.applied that hold a default, as JSON.
const storedPrefix = "default:"

// Store returns a copy of applied that holds the values too.
func (v Values) Store(applied map[string]string) map[string]string {
	if len(v) == 0 {
		return applied
	}
	all := make(map[string]string, len(applied)+len(v))
	maps.Copy(all, applied)
	for path, value := range v {
		all[storedPrefix+string(path)] = value.JSON()
	}
	return all
}

// Take moves the values that Store added out of applied.
func Take(applied map[string]string) (Values, error) {
	var values Values
	for key, text := range applied {
		path, stored := strings.CutPrefix(key, storedPrefix)
		if !stored {
			continue
		}
		value, err := tree.Parse(text)
		if err != nil {
			return nil, err
		}
		if values == nil {
			values = Values{}
		}
		values[tree.Path(path)] = value
		delete(applied, key)
	}
	return values, nil
}
