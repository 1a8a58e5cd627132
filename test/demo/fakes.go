//go:build !brief

package main

import "github.com/ackord/ackord/test/harness/shipped"

var fakes = shipped.Fakes
