package cli

import "github.com/spf13/cobra"

// addCompletionCommand adds cobra's own command now, and not at run time, so as to give it examples.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	examples := map[string]string{
		"bash":       "  source <(ack-generate completion bash)",
		"zsh":        "  source <(ack-generate completion zsh)",
		"fish":       "  ack-generate completion fish | source",
		"powershell": "  ack-generate completion powershell | Out-String | Invoke-Expression",
	}
	for _, cmd := range root.Commands() {
		if cmd.Name() != "completion" {
			continue
		}
		cmd.Example = examples["bash"]
		for _, shell := range cmd.Commands() {
			shell.Example = examples[shell.Name()]
		}
	}
}
