//go:build !linux

package launch

import "syscall"

// dieWithAgent has no means here. What an agent leaves behind ends with the instance.
func dieWithAgent(*syscall.SysProcAttr) {}
