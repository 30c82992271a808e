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
