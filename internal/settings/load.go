package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const (
	fileSuffix   = "_file"
	maxFileBytes = 1 << 20
	// ownFlag marks the flags that AddFlags made, as a command may have others of the same names.
	ownFlag = "citriage-setting"
)

// AddFlags adds --config and the flags for those uses. It leaves alone a flag
// that the command has already defined.
func AddFlags(flags *pflag.FlagSet, uses Use) {
	add := func(key, initial, help string, isBool bool) {
		name := flagName(key)
		if flags.Lookup(name) != nil {
			return
		}
		if isBool {
			flags.Bool(name, false, help)
		} else {
			flags.String(name, initial, help)
		}
		flags.Lookup(name).Annotations = map[string][]string{ownFlag: nil}
	}
	add("config", "", "YAML `file` of settings", false)
	for _, row := range table(&Settings{}, &Jenkins{}) {
		if row.use&uses == 0 {
			continue
		}
		if row.kind != secret {
			add(row.key, row.initial, row.help, row.kind == boolean)
		} else {
			add(row.key+fileSuffix, "", "`file` that holds "+row.help, false)
		}
	}
}

// value is a setting's text, with the name that the operator gave it under.
type value struct{ text, origin string }

// layer looks a key up in one source. Empty text means that it is not set there.
type layer func(key string) value

func flagLayer(flags *pflag.FlagSet) layer {
	return func(key string) value {
		flag := flags.Lookup(flagName(key))
		if flag == nil || !flag.Changed {
			return value{}
		}
		if _, ours := flag.Annotations[ownFlag]; !ours {
			return value{}
		}
		return value{flag.Value.String(), "--" + flag.Name}
	}
}

// Load reads the settings: a flag wins over the environment, and that over the file.
// Its error lists every wrong value under the name that it was given by.
func Load(flags *pflag.FlagSet, getenv func(string) string) (Settings, error) {
	s := Defaults()
	var jenkins Jenkins
	rows := table(&s, &jenkins)
	environment := func(key string) value { return value{getenv(variable(key)), variable(key)} }
	layers := []layer{flagLayer(flags), environment}
	var problems []error
	if config, _ := lookUp(setting{key: "config"}, layers); config.text != "" {
		data, err := readFile(config.text)
		if err != nil {
			return s, fmt.Errorf("%s: %w", config.origin, err)
		}
		file, err := parseFile(config.text, data, rows)
		problems = append(problems, err)
		s.Jenkins, s.JobPairs = file.jenkins, file.jobPairs
		layers = append(layers, file.lookUp)
	}
	for _, row := range rows {
		problems = append(problems, apply(row, layers))
	}
	if err := errors.Join(problems...); err != nil {
		return s, err
	}
	return s, s.addJenkins(jenkins)
}

func apply(row setting, layers []layer) error {
	found, err := lookUp(row, layers)
	if err != nil || found.text == "" {
		return err
	}
	if err := row.set(found.text); err != nil {
		return fmt.Errorf("%s: %w", found.origin, err)
	}
	return nil
}

func lookUp(row setting, layers []layer) (value, error) {
	for _, find := range layers {
		direct, file := find(row.key), value{}
		if row.hasFileForm() {
			file = find(row.key + fileSuffix)
		}
		switch {
		case direct.text != "" && file.text != "":
			return value{}, fmt.Errorf("both %s and %s are set: keep one", direct.origin, file.origin)
		case direct.text != "":
			return direct, nil
		case file.text != "":
			text, err := readSecret(file.text)
			if err != nil {
				return value{}, fmt.Errorf("%s: %w", file.origin, err)
			}
			return value{text, file.origin}, nil
		}
	}
	return value{}, nil
}

// readSecret drops the line break that editors and echo put at a file's end.
func readSecret(path string) (string, error) {
	data, err := readFile(path)
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		// The path is not quoted, as it may be the secret itself, set by mistake.
		return "", fmt.Errorf("cannot read the file that it names: %w", pathError.Err)
	}
	text := strings.TrimRight(string(data), "\r\n")
	if err == nil && text == "" {
		err = fmt.Errorf("%s is empty", path)
	}
	return text, err
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case len(data) > maxFileBytes:
		return nil, fmt.Errorf("%s is larger than 1 MiB", path)
	case bytes.IndexByte(data, 0) >= 0:
		return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", path)
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), err
}

// addJenkins adds the server of the jenkins_* settings to the file's list. If the
// list has that URL, or has one server and no URL is given, they are its credentials.
func (s *Settings) addJenkins(given Jenkins) error {
	i := slices.IndexFunc(s.Jenkins, func(listed Jenkins) bool { return sameRoot(listed.URL, given.URL) })
	switch {
	case i >= 0:
	case given.URL != "":
		i, s.Jenkins = len(s.Jenkins), append(s.Jenkins, given)
	case len(s.Jenkins) == 1:
		i = 0
	case given.User != "" || given.Token != "":
		return errors.New("CITRIAGE_JENKINS_URL is not set: it names the server that CITRIAGE_JENKINS_USER and CITRIAGE_JENKINS_TOKEN are for")
	}
	if i >= 0 {
		s.Jenkins[i].User = cmp.Or(given.User, s.Jenkins[i].User)
		s.Jenkins[i].Token = cmp.Or(given.Token, s.Jenkins[i].Token)
	}
	for _, server := range s.Jenkins {
		if (server.User == "") != (server.Token == "") {
			return fmt.Errorf("the Jenkins at %s needs both a user and an API token, or neither: "+
				"set CITRIAGE_JENKINS_USER and CITRIAGE_JENKINS_TOKEN, or user and token in the jenkins list", server.URL)
		}
	}
	return nil
}

func sameRoot(a, b string) bool { return strings.TrimRight(a, "/") == strings.TrimRight(b, "/") }
