// Package usage keeps the times of last use in status from changing at every read.
package usage

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// resolution is how far status may lag. Each change of status wakes every object that refers to this one.
const resolution = 24 * time.Hour

// Recent reports whether the stored time is close enough to the latest to be kept.
func Recent(stored, latest *metav1.Time) bool {
	return stored != nil && latest != nil && latest.Sub(stored.Time).Abs() < resolution
}
