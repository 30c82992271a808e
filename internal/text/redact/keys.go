package redact

import "strings"

// armor is a line's "-----BEGIN ...-----" or "-----END ...-----".
type armor struct {
	span
	private bool
}

// findArmor returns the first marker of this kind at or after from.
func findArmor(line, kind string, from int) (armor, bool) {
	for at := range occurrences(line[from:], kind) {
		at += from
		end := (alnum | blanks).skip(line[:min(len(line), at+64)], at)
		if !hasAnySuffix(line[:at], "--", "-- ") || !hyphen.at(line, end) {
			continue
		}
		label := line[at:end]
		private := strings.Contains(label, "PRIVATE") || strings.Contains(label, "SECRET") || strings.Contains(label, "Static key")
		return armor{span{hyphen.skipBack(line, blanks.skipBack(line, at)), hyphen.skip(line, end)}, private}, true
	}
	return armor{}, false
}

// findKeyBlocks finds the bodies of private keys. It keeps the BEGIN and END lines.
func findKeyBlocks(lines []string, found []spans) {
	// opened is the line of a private key's BEGIN that has no END yet, or -1.
	opened, inPublic := -1, false
	for i, line := range lines {
		if end, ok := findArmor(line, "END ", 0); ok && end.private {
			closeBlock(lines[:i+1], found, opened, end)
			opened = -1
		}
		if begin, ok := findArmor(line, "BEGIN ", 0); ok {
			inPublic, opened = !begin.private, -1
			if findKeysInLine(line, &found[i]) {
				inPublic, opened = false, i
				followBody(lines, found, i, 1)
			}
			continue
		}
		if strings.HasPrefix(line, "Private-Lines: ") { // PuTTY
			followBody(lines, found, i, 1)
		}
		body := lastWord(line)
		if inPublic = inPublic && body.end-body.start >= 16; !inPublic && isFullRow(line, body) {
			found[i].add(body.start, body.end)
			findLastRow(lines, found, i+1, body.start)
		}
	}
}

// findKeysInLine finds keys whose line breaks were escaped or lost. It reports
// whether the line leaves a key open.
func findKeysInLine(line string, found *spans) (open bool) {
	for from := 0; ; {
		begin, ok := findArmor(line, "BEGIN ", from)
		if !ok {
			return false
		}
		if from = begin.end; !begin.private {
			continue
		}
		end, closed := findArmor(line, "END ", from)
		if !closed {
			end.span = span{len(line), len(line)}
		}
		between := line[from:max(from, end.start)]
		isKey := hasEncodedRun(between) || strings.HasPrefix(between, `\n`) && alnum.count(between) > 4
		if isKey {
			found.add(from, end.start)
		}
		if !closed {
			return isKey || alnum.count(between) <= len("rn")
		}
		from = end.end
	}
}

// closeBlock handles the END on the last of lines.
func closeBlock(lines []string, found []spans, opened int, end armor) {
	last := len(lines) - 1
	if begin, ok := findArmor(lines[last], "BEGIN ", 0); ok && begin.start < end.start {
		return
	}
	if before := lines[last][:end.start]; hasEncodedRun(before) || hasAnySuffix(before, `\n`, "=") {
		found[last].add(base64Std.until(before, 0), end.start)
	}
	if opened < 0 {
		followBody(lines, found, last, -1)
		return
	}
	for i := opened + 1; i < last; i++ {
		found[i].add(blanks.skip(lines[i], 0), blanks.skipBack(lines[i], len(lines[i])))
	}
}

// followBody walks up or down from a marker for as long as lines may belong to
// its key, and past a few that other output put between them.
func followBody(lines []string, found []spans, marker, step int) {
	const maxStrangers = 3
	column, strangers := strings.Index(lines[marker], "--"), 0
	for i := marker + step; 0 <= i && i < len(lines) && strangers <= maxStrangers; i += step {
		line := lines[i]
		if strings.Contains(line, "----") {
			return
		}
		body := lastWord(line)
		alone := body.start == column || alnum.count(line[:body.start]) == 0
		switch {
		case hasEncodedRun(line[body.start:body.end]), alone && strangers == 0:
			found[i].add(body.start, body.end)
		case !strings.Contains(line, "Proc-Type:") && !strings.Contains(line, "DEK-Info:") && strings.TrimSpace(line) != "":
			strangers++
		}
	}
}

// lastWord returns the base64 that ends line, but for what source code puts after a string.
func lastWord(line string) span {
	end := len(strings.TrimSuffix(strings.TrimRight(line, " \t\r\"',;\\"), `\n`))
	if rest, joined := strings.CutSuffix(line[:end], `" +`); joined {
		end = len(strings.TrimSuffix(rest, `\n`))
	}
	return span{base64Std.skipBack(line, equals.skipBack(line, end)), end}
}

// isFullRow reports whether body is a row of wrapped base64, as any row of a key but its last is.
func isFullRow(line string, body span) bool {
	width := body.end - body.start
	if width == 65 && line[body.start] == '+' { // in a diff
		width--
	}
	return (width == 64 || width == 70 || width == 76) && looksEncoded(line[body.start:body.end]) &&
		(body.start <= 1 || (blanks|quotes).at(line, body.start-1))
}

// findLastRow finds the shorter row that may follow a full one in the same column.
func findLastRow(lines []string, found []spans, i, column int) {
	if i < len(lines) {
		body := lastWord(lines[i])
		if row := lines[i][body.start:body.end]; body.start == column && (looksEncoded(row) || len(row) >= 32 || strings.HasSuffix(row, "=")) {
			found[i].add(body.start, body.end)
		}
	}
}

func hasEncodedRun(text string) bool {
	for start, end := range base64Std.runs(text, 16) {
		if looksEncoded(text[start:end]) {
			return true
		}
	}
	return false
}
