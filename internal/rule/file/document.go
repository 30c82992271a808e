package file

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxExpanded limits a file's size once its aliases are written out.
const maxExpanded = 4 * MaxBytes

// document returns the file's top node, or nil if the file is empty or broken.
func (p *parser) document(data []byte) *yaml.Node {
	if len(data) > MaxBytes {
		p.errorf(at(1, 1), "the file is larger than the limit of 1 MiB; split it or shorten its examples")
		return nil
	}
	text := Decode(data)
	p.lines = strings.Split(text, "\n")
	if !p.isText() {
		return nil
	}
	root := p.onlyDocument(text)
	if root == nil {
		return nil
	}
	if expandedSize(root, map[*yaml.Node]int{}) > maxExpanded {
		p.errorf(root, "the file's aliases (*name) refer to themselves or expand to more than 4 MiB; use fewer")
		return nil
	}
	return root
}

// Decode returns data as UTF-8 with no byte order mark and \n between lines.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	text := strings.TrimLeft(string(decoded), "\uFEFF")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// isText reports the first character that YAML cannot hold. The YAML reader
// would too, but with no line.
func (p *parser) isText() bool {
	for i, line := range p.lines {
		column := 0
		for offset, r := range line {
			column++
			switch {
			case r == utf8.RuneError && !strings.HasPrefix(line[offset:], "\uFFFD"):
				p.errorf(at(i+1, column), "byte 0x%02X is not UTF-8; save the file as UTF-8", line[offset])
			case r == 0:
				p.errorf(at(i+1, column), "a NUL byte stands here, as in UTF-16 with no byte order mark; save the file as UTF-8")
			case r == '\x1b':
				p.errorf(at(i+1, column), "a colour code was pasted here; remove it, as patterns see lines without them")
			case r < ' ' && r != '\t', r >= 0x7F && r < 0xA0 && r != 0x85:
				p.errorf(at(i+1, column), "control character %U cannot be in a YAML file; remove it", r)
			default:
				continue
			}
			return false
		}
	}
	return true
}

func (p *parser) onlyDocument(text string) *yaml.Node {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return root
		case err != nil:
			p.syntaxError(err)
			return nil
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			p.errorf(&document, "a second YAML document starts here; remove the `---` and keep one `rules:` list")
			return nil
		default:
			root = document.Content[0]
		}
	}
}

// expandedSize measures n without expanding it: sizes remembers each anchor.
func expandedSize(n *yaml.Node, sizes map[*yaml.Node]int) int {
	const nodeCost = 4
	n = target(n)
	if n.Anchor != "" {
		if size, known := sizes[n]; known {
			return size
		}
		sizes[n] = maxExpanded + 1 // what an alias inside n will find
	}
	size := nodeCost + len(n.Value)
	for _, child := range n.Content {
		size = min(size+expandedSize(child, sizes), maxExpanded+1)
	}
	if n.Anchor != "" {
		sizes[n] = size
	}
	return size
}

// at stands for a position where there is no node.
func at(line, column int) *yaml.Node { return &yaml.Node{Line: line, Column: column} }

// syntaxError rewords the YAML reader's error, which speaks of tokens and
// contexts, as what the person typed and what to type instead.
func (p *parser) syntaxError(err error) {
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		p.errorf(at(1, 1), "not valid YAML: %v", err)
		return
	}
	mark := load.Mark
	unclosed := strings.Contains(load.Message, "unexpected end") || strings.Contains(load.Message, "expected ':'")
	if unclosed && load.ContextMark.Line > 0 {
		mark = load.ContextMark
	}
	number := min(max(mark.Line, 1), len(p.lines))
	if p.oddIndent(number) {
		return
	}
	line := []rune(p.lines[number-1])
	column := min(max(mark.Column, 1), len(line)+1)
	p.errorf(at(number, column), "not valid YAML: %s", syntaxAdvice(load, string(line), string(line[column-1:])))
}

// oddIndent reports a tab or a no-break space that indents the given line.
func (p *parser) oddIndent(number int) bool {
	line := p.lines[number-1]
	rest := strings.TrimLeft(line, " -")
	where := at(number, len(line)-len(rest)+1)
	switch {
	case strings.HasPrefix(rest, "\t"):
		p.errorf(where, "this line is indented with a tab, which YAML forbids; use spaces")
	case strings.HasPrefix(rest, "\u00a0"):
		p.errorf(where, "this line is indented with no-break spaces, as text copied from a web page is; use plain spaces")
	default:
		return p.oddSpace(number) || number > 1 && p.oddSpace(number-1)
	}
	return true
}

// oddSpace reports a no-break space beside a key's colon, which YAML trips over only on the next line.
func (p *parser) oddSpace(number int) bool {
	key, value, found := strings.Cut(p.lines[number-1], ":")
	odd := found && (strings.HasSuffix(key, "\u00a0") || strings.HasPrefix(value, "\u00a0"))
	if odd {
		p.errorf(at(number, utf8.RuneCountInString(key)+1), "a no-break space stands beside this colon; use a plain space")
	}
	return odd
}

func syntaxAdvice(load *yaml.LoadError, line, rest string) string {
	const quote = "put the value in 'single quotes'"
	says := func(words string) bool { return strings.Contains(load.Message, words) }
	_, value, _ := strings.Cut(line, ": ")
	value = strings.TrimSpace(value)
	switch {
	case strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>"):
		return "a merge conflict is unresolved here"
	case strings.HasPrefix(line, "```"):
		return "this is a Markdown code fence; remove it, and the one at the end"
	case says("escape") || says("hexdecimal") || says("hexadecimal"):
		return `a backslash starts an escape inside "double quotes"; ` + quote
	case says("unexpected end") && strings.Contains(load.ContextMsg, "quoted"):
		return "the quote that opens here is never closed"
	case says("expected ':'"):
		return "this line needs the form `key: value`, with a space after the colon, or a deeper indent"
	case says("unknown anchor") || strings.Contains(load.ContextMsg, "alias"):
		return "* starts an alias, and no earlier &anchor has this name; if it is text, " + quote
	case says("cannot start any token") && rest != "":
		return "a value cannot start with " + string([]rune(rest)[0]) + "; " + quote
	case strings.HasPrefix(value, "{{"):
		return "a value cannot start with {{; " + quote
	case says("mapping values") && strings.Contains(value+" ", ": "):
		return "a value cannot hold a colon and a space; " + quote
	case says("max depth"):
		return "it is nested too deeply"
	case strings.Contains(load.ContextMsg, "flow"):
		return load.Message + "; close each [ and {, and if a value holds , [ ] { } or :, " + quote
	case value != "" && strings.ContainsRune(`[{'"`, rune(value[0])) && len(rest) < len(value):
		return "text follows the end of the value; " + quote + ", with '' for each ' inside"
	}
	return load.Message + "; check that this line is indented like its neighbours"
}
