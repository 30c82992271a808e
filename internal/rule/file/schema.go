package file

import _ "embed"

// Schema is the format's JSON Schema, for editors. It cannot judge a regex, a
// placeholder or an id's uniqueness, which only Parse does.
//
//go:embed triage.schema.json
var Schema string
