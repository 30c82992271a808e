package e2e

import (
	"fmt"
	"strings"

	"github.com/citriage/citriage/internal/demo/standin"
)

const (
	noShapely = "ModuleNotFoundError: No module named 'shapely'"
	noNumpy   = "ModuleNotFoundError: No module named 'numpy'"

	// dnsLog's only cause is transient.
	dnsLog = "+ curl -fsSO https://mirror.example.com/data.tgz\ncurl: (6) Could not resolve host: mirror.example.com\n"
	// exitCodeLog tells nothing.
	exitCodeLog = "+ ./build.sh\nERROR: script returned exit code 1\n"
	// datasetLog has a cause that only datasetRule names.
	datasetLog  = "+ ./train.sh\nvolume criteo is not attached\nERROR: script returned exit code 1\n"
	datasetRule = `rules:
  - id: dataset-missing
    category: infrastructure
    title: Dataset {{name}} is not mounted
    match: [{regex: 'volume (?P<name>\w+) is not attached'}]
    examples: {match: [volume criteo is not attached]}
`
)

var (
	moduleLog = toxLog("py312", noShapely, "test_area")
	passing   = standin.Build{Result: "SUCCESS", Log: passedToxLog("py312")}
)

// toxLog is that of a tox environment whose tests fail with one exception.
func toxLog(env, exception string, tests ...string) string {
	var failures, summary strings.Builder
	kind, _, _ := strings.Cut(exception, ":")
	for _, test := range tests {
		fmt.Fprintf(&failures, "__________ %[1]s __________\n\n    def %[1]s():\n>       run()\nE       %s\n\ntests/test_geo.py:12: %s\n", test, exception, kind)
		fmt.Fprintf(&summary, "FAILED tests/test_geo.py::%s - %s\n", test, exception)
	}
	return fmt.Sprintf(`%[1]s: commands[0]> pytest
========== test session starts ==========
collected 9 items

========== FAILURES ==========
%[2]s========== short test summary info ==========
%[3]s========== %[4]d failed, 5 passed in 0.31s ==========
%[1]s: exit 1 (0.90 seconds) /work> pytest pid=41
  %[1]s: FAIL code 1 (1.42=setup[0.52]+cmd[0.90] seconds)
  evaluation failed :( (1.60 seconds)
`, env, &failures, &summary, len(tests))
}

func passedToxLog(env string) string {
	return fmt.Sprintf("%[1]s: commands[0]> pytest -q\n9 passed in 0.12s\n  %[1]s: OK (1.95=setup[1.31]+cmd[0.64] seconds)\n  congratulations :) (2.04 seconds)\n", env)
}
