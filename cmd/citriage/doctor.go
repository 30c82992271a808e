package main

import (
	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/admin/doctor"
	"github.com/citriage/citriage/internal/settings"
)

func doctorCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Try the settings against GitHub, Jenkins and the database",
		Long: `Try the server's settings against GitHub, each Jenkins and the database, and say
how to fix each fault. Nothing is written to GitHub or Jenkins.

The exit status is 1 if there is a fault; a warning does not change it.`,
		Example: "  citriage doctor --config citriage.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd, proc)
			if err == nil && !doctor.Run(cmd.Context(), s, version(), proc.stdout) {
				return errReported
			}
			return err
		},
	}
	settings.AddFlags(cmd.Flags(), settings.ForClients|settings.ForStore|settings.ForServer)
	return cmd
}
