package format

import (
	"cmp"
	"slices"
	"strings"
)

var jenkinsPipeline = ciSystem{
	reader:     func(log Log) Reader { return &pipeline{log: log} },
	boundaries: []string{"[Pipeline] "},
	markup:     []string{"[Pipeline] "},
}

// pipeline reads a Jenkins Pipeline. Jenkins prints no result for a stage, and
// the error only after all clean-up, so most of this is about which parts to rank lower.
type pipeline struct {
	log Log
	// blocks are the open "{" blocks, outermost first.
	blocks []block
	// lastStep is the name of the step that opens the next block.
	lastStep string
	// lastStage is the latest in which a step ran before any failure.
	lastStage string
	// commandStart and stageStart are where the latest shell step and outermost stage began.
	commandStart, stageStart int
	// parallelStart is where the latest outermost parallel step began.
	parallelStart int
	// secondary is set where the next branch to fail was stopped by another's failure, or holds one that failed.
	secondary, branchFailed bool
	// first is the Pipeline's first line.
	first int
	// post is set from "Post stage" to the end of that stage.
	post bool
	// failed is set once later stages are being skipped.
	failed bool
	// prefixed is set where, as in older versions, a branch's name starts each of its lines.
	prefixed    bool
	declarative bool
}

type block struct {
	step, name string
}

const (
	maxBlocks   = 100
	postActions = "Declarative: Post Actions"
)

func (*pipeline) Markers() []string {
	return []string{"[pipeline] ", "post stage", "skipped due to", "failed in branch", "script returned exit code", "sending interrupt signal"}
}

func (p *pipeline) Read(at *Cursor) {
	text := at.Text
	if step, ok := strings.CutPrefix(text, "[Pipeline] "); ok {
		p.readStep(step, at.Number)
		return
	}
	branch, inBranch := strings.CutPrefix(text, "Failed in branch ")
	switch {
	case len(p.blocks) == 0 && !inBranch:
	case text == "Post stage":
		p.post = true
	case strings.HasPrefix(text, "Stage \"") && strings.Contains(text, "\" skipped due to "):
		p.skipStage(strings.Contains(text, "earlier failure"))
	case inBranch:
		p.failBranch(branch)
	case text == "Sending interrupt signal to process":
		p.secondary = p.branchFailed
	case isScriptError(text):
		p.catch(at)
	}
}

func isScriptError(text string) bool {
	return hasAnyPrefix(text, "ERROR: script returned exit code", "script returned exit code",
		"hudson.AbortException: script returned exit code")
}

func (p *pipeline) readStep(step string, line int) {
	if strings.HasPrefix(step, "[") {
		_, step, _ = strings.Cut(step, "] ")
		p.prefixed = true
	}
	switch {
	case step == "Start of Pipeline":
		*p = pipeline{log: p.log, first: line}
	case step == "End of Pipeline":
		// The error that ended the build comes next.
		p.blocks = nil
		p.log.Begin(Part{Step: p.lastStage})
		return
	case strings.HasPrefix(step, "{"):
		p.open(step, line)
	case step == "}":
		p.close()
	case step == "// parallel":
		p.secondary = p.branchFailed
	case !strings.HasPrefix(step, "//"):
		p.lastStep, _, _ = strings.Cut(step, " ")
		p.beginStep(line)
		return
	}
	p.log.Begin(Part{Step: p.stage(), Role: max(p.role(), p.idleRole())})
}

// idleRole is that of the lines after a step which is no command. In a parallel step they may be another branch's.
func (p *pipeline) idleRole() Role {
	if !p.prefixed && p.commandStart > p.parallelStart && p.inParallel() {
		return Command
	}
	return Auxiliary
}

func (p *pipeline) beginStep(line int) {
	role := p.role()
	if role == Command && p.stage() != "" && !slices.Contains([]string{"stage", "getContext"}, p.lastStep) {
		p.lastStage = p.stage()
	}
	if p.lastStep == "parallel" && !p.inParallel() {
		p.parallelStart, p.secondary, p.branchFailed = line, false, false
	}
	switch p.lastStep {
	case "sh", "bat", "powershell", "pwsh":
		if role == Command {
			p.beginCommand(line)
		}
	case "checkout", "git", "build":
	case "jacoco", "recordCoverage", "recordIssues", "waitForQualityGate":
		// A gate sets the build's result, often from a post section.
		if !p.failed {
			role = Command
		}
	default:
		role = max(role, p.idleRole())
	}
	p.log.Begin(Part{Step: p.stage(), Role: role, Shell: p.commandStart == line && !p.inParallel()})
}

// beginCommand notes a shell step. A declarative Pipeline runs a stage only if those before it passed.
func (p *pipeline) beginCommand(line int) {
	if p.declarative && p.commandStart < p.stageStart {
		p.log.Recovered(max(p.first, 1))
	}
	p.commandStart = line
}

func (p *pipeline) role() Role {
	if p.post || p.failed || slices.ContainsFunc(p.blocks, func(b block) bool { return b.name == postActions }) {
		return PostBuild
	}
	return Command
}

func (p *pipeline) open(step string, line int) {
	name := strings.TrimSuffix(strings.TrimPrefix(step[1:], " ("), ")")
	p.declarative = p.declarative || strings.HasPrefix(name, "Declarative: ")
	if name != "" && p.stage() == "" && name != postActions {
		p.stageStart = line
	}
	if len(p.blocks) < maxBlocks {
		p.blocks = append(p.blocks, block{p.lastStep, strings.TrimPrefix(name, "Branch: ")})
	}
}

func (p *pipeline) close() {
	if len(p.blocks) == 0 {
		return
	}
	closed := p.blocks[len(p.blocks)-1]
	p.blocks = p.blocks[:len(p.blocks)-1]
	if closed.name != "" {
		p.post = false
		if closed.step == "stage" && closed.name != postActions && !p.inParallel() && !p.failed {
			p.log.StepResult(closed.name, Unknown)
		}
	}
}

// stage names the innermost stage. Parallel branches print into one log with no
// name on their lines, so there it is the stage around them.
func (p *pipeline) stage() string {
	name := ""
	for _, b := range p.blocks {
		if b.step == "parallel" {
			break
		}
		if b.name != "" && b.name != postActions {
			name = b.name
		}
	}
	return name
}

func (p *pipeline) inParallel() bool {
	return slices.ContainsFunc(p.blocks, func(b block) bool { return b.step == "parallel" })
}

// skipStage reads that the stage just opened does not run.
func (p *pipeline) skipStage(afterFailure bool) {
	p.blocks[len(p.blocks)-1].step = "skipped"
	if afterFailure && !p.failed {
		p.failed = true
		p.log.Outcome(false, FromCI)
	}
}

func (p *pipeline) failBranch(branch string) {
	if p.failed && p.commandStart < p.parallelStart {
		return // Jenkins says this of skipped branches too
	}
	ending := Ending{Result: Failed, First: max(cmp.Or(p.parallelStart, p.stageStart), 1), Step: branch}
	if p.branchFailed = true; p.prefixed {
		ending.Stream = branch
	} else if !p.secondary {
		ending.Result = BranchFailed
	}
	p.log.End(ending)
}

// catch reads an error that catchError, warnError or retry prints where it happened.
func (p *pipeline) catch(at *Cursor) {
	if p.role() == PostBuild {
		return
	}
	ending := Ending{Result: Failed, First: p.commandStart, Step: p.stage()}
	if walkFrom(at).peek() == "Retrying" {
		ending = Ending{Result: Retried, First: p.commandStart}
	}
	p.log.End(ending)
}
