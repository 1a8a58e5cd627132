// Package converttest checks generated converters.
package converttest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"
)

const (
	seeds = 50
	// maxDepth ends recursive shapes.
	maxDepth = 4
)

// RoundTrip fails unless seeded random values come back from the SDK's type as they went in.
func RoundTrip[API, SDK any](t *testing.T, toSDK func(API) SDK, fromSDK func(SDK) API) {
	t.Helper()
	for seed := range uint64(seeds) {
		var original API
		fill(rand.New(rand.NewPCG(seed, 0)), reflect.ValueOf(&original).Elem(), 0)
		want, got := encode(t, original), encode(t, fromSDK(toSDK(original)))
		if got != want {
			t.Fatalf("%T, seed %d:\n sent %s\n got  %s", original, seed, want, got)
		}
	}
}

func encode(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fill(random *rand.Rand, value reflect.Value, depth int) {
	switch target := value.Addr().Interface().(type) {
	case **core.Reference, *[]core.Reference: // Resolved before any converter runs.
		return
	case *metav1.Time:
		*target = metav1.NewTime(time.Unix(random.Int64N(1<<32), 0))
		return
	case *runtime.RawExtension:
		target.Raw = fmt.Appendf(nil, `{"list":[%d,"text",true]}`, random.Int64())
		return
	}
	switch value.Kind() {
	case reflect.String:
		value.SetString(fmt.Sprintf("text %d", random.Int32()))
	case reflect.Bool:
		value.SetBool(random.IntN(2) == 0)
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		value.SetInt(random.Int64() >> (64 - value.Type().Bits()))
	case reflect.Uint8:
		value.SetUint(random.Uint64N(256))
	case reflect.Float32, reflect.Float64:
		value.SetFloat(random.NormFloat64())
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(random, value.Elem(), depth)
	case reflect.Slice:
		length := random.IntN(3)
		value.Set(reflect.MakeSlice(value.Type(), length, length))
		for i := range length {
			fill(random, value.Index(i), depth)
		}
	case reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		for i := range random.IntN(3) {
			item := reflect.New(value.Type().Elem()).Elem()
			fill(random, item, depth)
			value.SetMapIndex(reflect.ValueOf(fmt.Sprint("key", i)), item)
		}
	case reflect.Struct:
		fillStruct(random, value, depth+1)
	}
}

func fillStruct(random *rand.Rand, value reflect.Value, depth int) {
	var fields []int
	for i := range value.NumField() {
		if depth < maxDepth || value.Type().Field(i).Tag.Get("recursive") == "" {
			fields = append(fields, i)
		}
	}
	if len(fields) > 0 && value.Type().Field(fields[0]).Tag.Get("union") != "" {
		fields = []int{fields[random.IntN(len(fields))]}
	}
	for _, i := range fields {
		fill(random, value.Field(i), depth)
	}
}
