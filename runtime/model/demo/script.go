package demo

import (
	"strings"

	"rouse/runtime/model"
)

const (
	introduction = "I am a scripted demo, not a model. I follow fixed steps whatever you ask, but my tool calls are real. "
	realModel    = "To use a real model, start the server with ANTHROPIC_API_KEY or OPENAI_API_KEY set, " +
		"or add a provider through the API, and send your message to an agent that uses it."
	diagnosis     = sourceFile + " says that no century is a leap year, but every 400th year is one"
	onlyTheSample = "The script can only fix the sample repo that comes with Rouse, so I changed nothing."

	maxQuotedCharacters = 400
)

// nextTurn goes on only while each result is the one that the script expects.
func nextTurn(req model.Request) turn {
	last, result := lastStep(req.Messages)
	switch last {
	case stepTest:
		return afterTest(result)
	case stepRead:
		if result.IsError {
			return failed("I could not read "+sourceFile+", and changed nothing.", result)
		}
		if !hasBug(result.Output) {
			return finish("The test fails, but not from the one bug that the script knows, so I changed nothing.")
		}
		return turn{"2000 divides by 100, so the rule for centuries rejects it.", diagnosis + ". I will add that rule.", stepEdit}
	case stepEdit:
		if result.IsError {
			return failed("I could not edit "+sourceFile+", so the bug is still there.", result)
		}
		return turn{text: "Now I will run the test again.", next: stepRetest}
	case stepRetest:
		if result.IsError {
			return failed("I edited "+sourceFile+", but the test did not pass, so I committed nothing.", result)
		}
		return turn{text: "It passes. I will commit the fix.", next: stepCommit}
	case stepCommit:
		if result.IsError {
			return failed("I fixed "+sourceFile+" and the test passes, but the commit failed. The fix is in the worktree.", result)
		}
		return finish("Fixed: " + sourceFile + " now counts every 400th year as a leap year. " +
			"The test passes, and the fix is committed on this conversation's branch.")
	case stepReview:
		return afterReview(result)
	}
	return begin(req.Tools)
}

func begin(tools []model.ToolSpec) turn {
	switch {
	case canTake(tools, stepTest, stepRead, stepEdit):
		return turn{"This is a script. Its first step is to see the test fail.", introduction + "First I will run the test.", stepTest}
	case canTake(tools, stepReview):
		return turn{text: introduction + "This run lacks the tools to test and fix code, so I will only read it.", next: stepReview}
	}
	return finish(introduction + "This run has none of the tools that the script needs, so I did nothing.")
}

func afterTest(result model.ToolResult) turn {
	switch {
	case !result.IsError:
		return finish("The test already passes, so I changed nothing.")
	case strings.Contains(result.Output, noMarker):
		return finish("This is not the sample repo. " + onlyTheSample)
	case !strings.Contains(result.Output, failureMark):
		return failed("I could not run the test, and changed nothing.", result)
	}
	return turn{"The test checks is_leap, which is in " + sourceFile + ".", "The test fails. I will read the code that it checks.", stepRead}
}

func afterReview(result model.ToolResult) turn {
	switch {
	case result.IsError:
		return failed("I could not read "+sourceFile+", so this may not be the sample repo. "+onlyTheSample, result)
	case hasBug(result.Output):
		return finish("There is a bug: " + diagnosis + ". I ran no test and changed nothing. In chat mode I can fix it.")
	}
	return finish(sourceFile + " does not have the one bug that the script knows. I ran no test and changed nothing.")
}

func finish(report string) turn { return turn{text: report + "\n\n" + realModel} }

// failed quotes the end of the tool's output, where the cause usually is.
func failed(report string, result model.ToolResult) turn {
	output := []rune(strings.TrimSpace(result.Output))
	output = output[max(0, len(output)-maxQuotedCharacters):]
	return finish(report + " The tool said:\n\n```\n" + strings.ReplaceAll(string(output), "`", "'") + "\n```")
}

// hasBug matches to the end of the line, since the fixed line starts with the buggy one.
func hasBug(source string) bool { return strings.Contains(source, buggyLine+"\n") }
