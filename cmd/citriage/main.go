// Command citriage tells a pull request's author why CI failed.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/settings"
)

// process is all that a command knows of the process it runs in.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the command to stop; a second one ends the process.
	context.AfterFunc(ctx, stop)
	proc := process{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv}
	os.Exit(execute(ctx, rootCommand(proc), proc, os.Args[1:]))
}

func rootCommand(proc process) *cobra.Command {
	root := &cobra.Command{
		Use:     "citriage",
		Short:   "Tell a pull request's author why CI failed",
		Version: version(),
		Long: `citriage tells a pull request's author why CI failed, in one comment.

Exit status: 0 done (also when a log shows a failure), 1 a check or the work
failed, 2 wrong usage or settings.`,
	}
	root.SetVersionTemplate(versionLine())
	root.AddCommand(serveCommand(proc), statsCommand(proc))
	root.AddCommand(analyzeCommand(proc), prCommand(proc), retryCommand(proc), demoCommand(proc))
	root.AddCommand(versionCommand(proc))
	root.AddCommand(rulesCommand(proc))
	root.AddCommand(setupCommand(proc), doctorCommand(proc))
	return root
}

// loadSettings reads the settings of a command that has called settings.AddFlags.
func loadSettings(cmd *cobra.Command, proc process) (settings.Settings, error) {
	s, err := settings.Load(cmd.Flags(), proc.getenv)
	if err != nil {
		return s, usageError{err}
	}
	return s, nil
}

func writeJSON[T buildReport | statsReport | []rule.Rule](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// release is stamped into release builds with -ldflags "-X main.release=v1.2.3".
var release string

// version is the release, else what the Go toolchain recorded, else "devel".
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionLine() string {
	return fmt.Sprintf("citriage %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func versionCommand(proc process) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprint(proc.stdout, versionLine())
			return err
		},
	}
}
