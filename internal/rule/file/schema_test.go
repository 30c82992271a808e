package file

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/citriage/citriage/internal/rule"
)

// mutate calls try with each value in node replaced, removed or given an unknown key in turn.
func mutate(path string, node any, try func(change string)) {
	others := []any{
		nil, true, -1, 0, 10, 11, 100, 101, 1000, 1001, "", "some words", "Network", "10m", []any{}, map[string]any{},
		map[string]any{"text": "some words"}, []any{"some words"}, strings.Repeat("long", 1025),
	}
	vary := func(path string, old any, set func(any)) {
		for _, other := range others {
			set(other)
			try(fmt.Sprintf("%s = %.20v", path, other))
		}
		set(old)
		mutate(path, old, try)
	}
	switch node := node.(type) {
	case []any:
		for i, old := range node {
			vary(fmt.Sprint(path, ".", i), old, func(value any) { node[i] = value })
		}
	case map[string]any:
		for key, old := range maps.Clone(node) {
			delete(node, key)
			try(path + " without " + key)
			vary(path+"."+key, old, func(value any) { node[key] = value })
		}
		for _, key := range slices.Concat(fileShape.keys, ruleShape.keys, matchShape.keys, []string{"x-mine", "other"}) {
			if _, has := node[key]; !has {
				node[key] = 3
				try(path + " with " + key)
				delete(node, key)
			}
		}
	}
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	source, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	if err != nil || compiler.AddResource("schema.json", source) != nil {
		t.Fatal("the schema is no JSON: ", err)
	}
	schema := compiler.MustCompile("schema.json")
	data, err := os.ReadFile(everyKey)
	var document any
	if err != nil || yaml.Unmarshal(data, &document) != nil {
		t.Fatal("cannot read the fixture: ", err)
	}
	for _, s := range []shape{fileShape, ruleShape, whenShape, examplesShape, commentShape, retryShape, matchShape} {
		for _, key := range s.keys {
			if !bytes.Contains(data, []byte(key+":")) {
				t.Errorf("the fixture lacks the key %s", key)
			}
		}
	}
	try := func(change string) {
		text, _ := json.Marshal(document)
		instance, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		var problems []string
		Parse("f", text, &rule.Set{}, func(_ rule.Position, _, message string, warning bool) {
			// These are beyond a schema.
			if !warning && !strings.Contains(message, "unknown placeholder") && !strings.Contains(message, "a new rule needs") {
				problems = append(problems, message)
			}
		})
		if valid := schema.Validate(instance) == nil; valid != (len(problems) == 0) {
			t.Errorf("%s: valid by the schema: %v; problems: %v", change, valid, problems)
		}
	}
	try("unchanged")
	mutate("", document, try)
}
