package operations_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/domain"
	"rouse/graph/exec"
	"rouse/runtime/audit"
	"rouse/test/dbtest"
	"rouse/test/rig"
	"rouse/test/scripted"
)

func entries(c *rig.Client, where rig.Vars) rig.Items {
	c.T.Helper()
	return c.Do(`query($where: AuditEntryWhereInput) { auditLog(where: $where) { edges { node {
		workspaceID userID userName tokenID mutation arguments subjectID errorCode } } } }`, rig.Vars{"where": where}).Get("edges.#.node").Array()
}

func TestAuditLogHoldsEveryMutationForItsWorkspacesAdmins(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database string) {
		s := rig.Start(t, rig.Options{Database: database})
		team := s.NewTeam(domain.ProviderAnthropic, scripted.Turns(scripted.Turn{Text: "Hello."}))
		admin, _ := s.Join(team.WorkspaceID, "ADMIN")
		member, memberID := s.Join(team.WorkspaceID, "MEMBER")
		outsider, outsiderID := s.Join(s.Create("Workspace", rig.Vars{"name": "other"}), "ADMIN")

		sent := member.Send(rig.Vars{
			"conversationID": team.ConversationID, "text": strings.Repeat("é", 5000),
			"environment": rig.Vars{"name": "OPENAI_API_KEY", "value": "a-callers-secret"},
		})
		message := entries(admin, rig.Vars{"mutation": "sendMessage"})[0]
		assert.Equal(t, memberID, message.Get("userID").Str)
		assert.Equal(t, "a MEMBER", message.Get("userName").Str)
		assert.NotEmpty(t, message.Get("tokenID").Str)
		assert.Equal(t, sent.Get("message.id").Str, message.Get("subjectID").Str)
		assert.Equal(t, strings.Repeat("é", 128)+"[9744 more bytes]", message.Get("arguments.input.text").Str)
		assert.Contains(t, message.Raw, "OPENAI_API_KEY")
		team.Finish(sent.Get("runs.0.id").Str)

		const remove = `mutation($id: ID!) { gone: deleteConversation(id: $id) }`
		member.Refused("FORBIDDEN", remove, rig.Vars{"id": team.ConversationID})
		outsider.Refused("NOT_FOUND", remove, rig.Vars{"id": team.ConversationID})
		admin.Refused("BAD_INPUT", remove, rig.Vars{"id": "no id"})
		admin.Do(remove, rig.Vars{"id": team.ConversationID})
		deletes := rig.Vars{"mutation": "deleteConversation"}
		assert.Equal(t, []string{"FORBIDDEN", "NOT_FOUND", ""}, entries(admin, deletes).Strings("errorCode"))
		assert.Equal(t, []string{"FORBIDDEN", "NOT_FOUND", "BAD_INPUT", ""}, entries(s.Client, deletes).Strings("errorCode"))
		assert.Empty(t, entries(outsider, rig.Vars{"userID": outsiderID}))
		assert.Empty(t, entries(member, nil))

		s.Post(`mutation($id: ID!) { createRepo(input: {workspaceID: $id, name: "!", source: "https://me:a-url-secret@example.invalid/r"}) { id } }`,
			rig.Vars{"id": team.WorkspaceID})
		s.Do(`mutation($id: ID!) { deleteWorkspace(id: $id) }`, rig.Vars{"id": team.WorkspaceID})
		kept := entries(s.Client, rig.Vars{"workspaceID": team.WorkspaceID}).Strings("mutation")
		assert.Equal(t, []string{"createWorkspace", "createRepo", "deleteWorkspace"}, slices.Concat(kept[:1], kept[len(kept)-2:]))
		everything := strings.Join(entries(s.Client, nil).Strings("arguments"), "\n")
		for _, secret := range []string{scripted.Key, "a-callers-secret", "a-url-secret"} {
			assert.NotContains(t, everything, secret)
		}
	})
}

// recordedTexts are the names of text inputs that are known to hold no secret.
var recordedTexts = strings.Fields(`acpAgent agent allowedHosts answer baseURL body command commandPrefix content cron defaultBranch description
	email event expression fallbackModels fileName idempotencyKey if input key message model name needs note persona prompt pushableRefs
	remoteURL repos script skills source startRef systemPrompt text timeZone title yaml`)

func TestEveryTextInputIsSecretOrKnownToBeSafeToRecord(t *testing.T) {
	schema := exec.NewExecutableSchema(exec.Config{}).Schema()
	seen := map[string]bool{}
	var walk func(owner, name string, typ *ast.Type)
	walk = func(owner, name string, typ *ast.Type) {
		if audit.IsSecret(name) || seen[owner+"."+name] {
			return
		}
		seen[owner+"."+name] = true
		if typ.Name() == "String" || typ.Name() == "JSON" {
			assert.Contains(t, recordedTexts, name, "%s.%s: name it so that audit.IsSecret hides it, or list it as safe", owner, name)
		}
		for _, field := range schema.Types[typ.Name()].Fields {
			walk(typ.Name(), field.Name, field.Type)
		}
	}
	for _, mutation := range schema.Mutation.Fields {
		for _, argument := range mutation.Arguments {
			walk(mutation.Name, argument.Name, argument.Type)
		}
	}
	assert.True(t, seen["VariableInput.name"])
}
