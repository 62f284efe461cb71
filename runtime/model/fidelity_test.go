package model_test

import (
	"testing"

	anthropicsdk "github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	openaisdk "github.com/openai/openai-go/v3"
	openaioption "github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/test/scripted"
)

// The vendors' own stream readers keep the scripted server and the providers from sharing a mistake.
var fullTurn = scripted.Turn{Thinking: "plan", Deltas: []string{"a", "b"}, Calls: []scripted.Call{{Name: "read", RawArgs: `{"p":1}`}}}

func TestAnthropicSDKReadsTheScriptedServer(t *testing.T) {
	_, endpoint := messagesAPI.serve(t, fullTurn)
	service := anthropicsdk.NewMessageService(anthropicoption.WithBaseURL(endpoint.BaseURL), anthropicoption.WithAPIKey(scripted.Key))
	stream := service.NewStreaming(t.Context(), anthropicsdk.MessageNewParams{
		Model: "m", MaxTokens: 9, Messages: []anthropicsdk.MessageParam{anthropicsdk.NewUserMessage(anthropicsdk.NewTextBlock("hi"))},
	})
	defer stream.Close()
	var message anthropicsdk.Message
	for stream.Next() {
		require.NoError(t, message.Accumulate(stream.Current()))
	}
	require.NoError(t, stream.Err())
	require.Len(t, message.Content, 3)
	assert.Equal(t, []string{"plan", "ab", `{"p":1}`}, []string{message.Content[0].Thinking, message.Content[1].Text, string(message.Content[2].Input)})
	assert.Equal(t, scripted.DefaultTokens.OutputTokens, message.Usage.OutputTokens)
}

func TestOpenAISDKReadsTheScriptedServer(t *testing.T) {
	_, endpoint := chatAPI.serve(t, fullTurn)
	service := openaisdk.NewChatCompletionService(openaioption.WithBaseURL(endpoint.BaseURL), openaioption.WithAPIKey(scripted.Key))
	stream := service.NewStreaming(t.Context(), openaisdk.ChatCompletionNewParams{
		Model: "m", Messages: []openaisdk.ChatCompletionMessageParamUnion{openaisdk.UserMessage("hi")},
		StreamOptions: openaisdk.ChatCompletionStreamOptionsParam{IncludeUsage: openaisdk.Bool(true)},
	})
	defer stream.Close()
	var completion openaisdk.ChatCompletionAccumulator
	for stream.Next() {
		require.True(t, completion.AddChunk(stream.Current()))
	}
	require.NoError(t, stream.Err())
	message := completion.Choices[0].Message
	assert.Equal(t, []string{"ab", `{"p":1}`}, []string{message.Content, message.ToolCalls[0].Function.Arguments})
	assert.Equal(t, scripted.DefaultTokens.OutputTokens, completion.Usage.CompletionTokens)
}
