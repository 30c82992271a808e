package demo

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// scenario is one way in which the made-up projects fail.
type scenario struct {
	// onJenkins is set for the Python project, and not for the one on Actions.
	onJenkins bool
	// step is a tox environment or an Actions job.
	step string
	// daily has a digit for each day of the fortnight: how many jobs it broke.
	daily string
	// transient is set if a re-run fixes it.
	transient bool
	// output is what the step printed. Each %d becomes another number, and %x an id.
	// With none, the log has expired.
	output string
}

func scenarios() []scenario {
	return []scenario{
		{true, "py312", "11020001010110", false, pytest("tests/test_export.py", "test_svg_has_every_layer",
			"assert len(drawing.layers) == 4", "AssertionError: assert 3 == 4")},
		{true, "py312", "10101001100110", false, pytest("tests/test_parts.py", "test_bill_of_materials",
			"total = bill(assembly)", "KeyError: 'unit_price'")},
		{true, "py312", "11010102100101", true, pytest("tests/test_sync.py", "test_two_editors_converge",
			"assert left.revision == right.revision", "AssertionError: the editors did not converge")},
		{true, "py312", "01001001001010", true, pytest("tests/test_catalog.py", "test_search_by_size",
			"found = catalog.search(width=40)", "ConnectionRefusedError: [Errno 111] Connection refused")},
		{true, "py312", "06720000000000", false, pytest("tests/test_mesh.py", "test_triangulate",
			"from meshkit.legacy import triangulate", "ModuleNotFoundError: No module named 'meshkit.legacy'")},
		{true, "gpu", "00000101223345", true, pytest("tests/gpu/test_render.py", "test_large_scene",
			"frame = renderer.draw(scene)", "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate %d.00 MiB")},
		{true, "lint", "11210011020101", false, "widgets/parts.py:%d:8: F401 [*] `math` imported but unused\nFound 1 error."},
		{true, "py312", "00000410000000", true, "tar: fixtures/scans.bin: Cannot write: No space left on device"},
		{true, "solver", "00000001123343", true, "solver: loading plan plans/bracket.toml\n" +
			"solver: error: no licence seat is free for ticket %x"},
		{true, "py312", "01000100001001", false, "fixtures: unpacking scans.bin\n" +
			"fixtures: fatal: golden images are stale, manifest %x was built for another renderer"},
		{false, "build", "01001001101000", false, "src/cart.ts(%d,7): error TS2322: Type 'string' is not assignable to type 'number'."},
		{false, "build", "00000000610000", true, "npm error code E503\n" +
			"npm error 503 Service Unavailable - GET https://packages.example.com/price-format"},
		{false, "build", "10010000100100", true, "curl: (6) Could not resolve host: fonts.example.com"},
		{false, "api", "10100110010101", true, "--- FAIL: TestCheckoutIsIdempotent (0.%ds)\n" +
			"    checkout_test.go:88: got 2 orders, want 1\nFAIL\nFAIL\texample.com/storefront/api\t1.%ds"},
		{false, "migrate", "00101000110120", false, "migrate: applying 3 changes\n" +
			"migrate: error: schema drift in table orders, revision %x is not in the journal"},
		{false, "smoke", "00010000010000", false, "checking the home page\nchecking the cart"},
		{false, "build", "11000000000000", false, ""},
	}
}

func pytest(file, test, source, exception string) string {
	kind, _, _ := strings.Cut(exception, ":")
	return fmt.Sprintf(`============================= test session starts ==============================
collected 42 items

=================================== FAILURES ===================================
______________________________ %[2]s ______________________________

    def %[2]s():
>       %[3]s
E       %[4]s

%[1]s:27: %[5]s
=========================== short test summary info ============================
FAILED %[1]s::%[2]s
========================= 1 failed, 41 passed in 4.02s =========================`, file, test, source, exception, kind)
}

// log returns the whole log of a job that failed this way.
func (m scenario) log(random *rand.Rand) string {
	output := strings.NewReplacer("%d", fmt.Sprint(10+random.IntN(89)), "%x", fmt.Sprintf("%07xa%04d", random.IntN(1<<28), random.IntN(10000))).
		Replace(m.output)
	if !m.onJenkins {
		return fmt.Sprintf("##[group]Run make %s\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n%s\n"+
			"##[error]Process completed with exit code 1.\n", m.step, output)
	}
	return fmt.Sprintf(`[Pipeline] stage
[Pipeline] { (Test)
[Pipeline] sh
+ tox -e %[1]s
%[1]s: commands[0]> make %[1]s
%[2]s
%[1]s: exit 1 (4.90 seconds) /var/jenkins/workspace/widgets> make %[1]s pid=4117
  %[1]s: FAIL code 1 (13.42=setup[8.52]+cmd[4.90] seconds)
  evaluation failed :( (13.60 seconds)
[Pipeline] }
[Pipeline] // stage
[Pipeline] End of Pipeline
ERROR: script returned exit code 1
`, m.step, output)
}
