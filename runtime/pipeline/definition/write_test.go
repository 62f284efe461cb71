package definition

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/domain"
)

func TestAnyTextSurvivesBeingWrittenAndRead(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "é", " ", "\t", "\n", "\r", "#", "!", ":", "-", "'", `"`, `\`, "|", "&", "*", "[", "null", "~", "yes", "---", "<<", "\x1b", "\u0085", "\u00a0", "\u2028", "\uFEFF", "😀",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := ""
		for _, piece := range rapid.SliceOf(pieces).Draw(t, "pieces") {
			text += piece
		}
		want := domain.PipelineDefinition{Name: "x", Description: &text, Repos: []string{text, "b"}, Steps: []domain.PipelineStep{{
			Key: "null", Kind: domain.StepScript, Join: domain.JoinAll, Script: &text, Inputs: []domain.StepInput{{Name: "true", Expression: text}},
		}}}
		written, err := Write(want)
		require.NoError(t, err)
		file, err := Read("x.yaml", written)
		require.NoError(t, err, written)
		require.Equal(t, want, file.Definition, written)
	})
}

func TestADecomposedNameIsTheSameName(t *testing.T) {
	d := domain.PipelineDefinition{Name: "cafe\u0301", Steps: []domain.PipelineStep{{Key: "a", Kind: domain.StepScript, Join: domain.JoinAll, Script: new("true")}}}
	require.NoError(t, Check(&d))
	require.Equal(t, "caf\u00e9", d.Name)
}
