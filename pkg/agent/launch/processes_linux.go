package launch

import "syscall"

func dieWithAgent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
