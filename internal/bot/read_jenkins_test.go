package bot

import (
	"testing"

	"github.com/citriage/citriage/internal/ci"
)

func TestSameTest(t *testing.T) {
	for _, c := range []struct {
		logged, class, name string
		want                bool
	}{
		{"tests/test_a.py::Case::test_b[1-x]", "tests.test_a.Case", "test_b[1-x]", true},
		{"tests/test_a.py::test_b", "widgets.tests.test_a", "test_b", true},
		{"CartTest.total", "shop.CartTest", "total()", true},
		{"TestCart/empty", "example.com/shop", "TestCart/empty", true},
		{"cart.test.ts > Cart > adds an item", "Cart adds an item", "Cart adds an item", true},
		{"tests/test_a.py::test_func", "tests.test_b", "test_func", false},
		{"tests/test_a.py::test_b[1]", "tests.test_a", "test_b[2]", false},
		{"tests/test_a.py::test_b", "", "", false},
	} {
		if got := sameTest(testWords(c.logged), ci.TestFailure{Class: c.class, Name: c.name}); got != c.want {
			t.Errorf("%s and %s.%s: got %v", c.logged, c.class, c.name, got)
		}
	}
}
