package access

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"rouse/store"
	"rouse/test/rig"
	"rouse/test/scripted"
)

var (
	// personal mutations are all that a viewer may do. Each changes only the caller's rows of its table.
	personal = map[string]string{"createToken": "tokens", "markNotificationsRead": "notifications"}
	// private rows are hidden from a viewer of their workspace too.
	private = []string{"Token", "Notification", "AuditEntry"}
	// forServerOwner are the queries that a viewer may not make.
	forServerOwner = []string{"clusterNodes"}
	// otherRefusals are the calls that turn down another workspace's id with a code of their own.
	otherRefusals = map[string]string{"Mutation.savePipeline .definition.spaceID": "BAD_INPUT"}
)

// invitation is meant to take a user of another workspace: an admin adds anyone whose id they were given.
const invitation = "Mutation.setMember .input.userID"

// walker tries everything in the schema on a victim, as one person, and notes what should not have happened.
type walker struct {
	*rig.Client
	schema schema
	db     *store.DB
	victim *tenant
	userID string
	// home holds the ids that are mixed with the victim's.
	home rows
	// secrets must not come back.
	secrets []string
	// refusals are the codes with which this person may be turned away.
	refusals []string

	findings []string
}

func (w *walker) note(subject any, format string, args ...any) {
	w.findings = append(w.findings, fmt.Sprintf("%v: %.400s", subject, fmt.Sprintf(format, args...)))
}

// send returns a result, or a subscription's first, having looked through it for secrets and for errors that are not refusals.
func (w *walker) send(c call) gjson.Result {
	var result gjson.Result
	if c.root == "Subscription" {
		stream := w.Subscribe(c.document, c.vars)
		item, _ := stream.Next()
		stream.Close()
		text, err := json.Marshal(rig.Vars{"data": item.Value(), "errors": stream.Errors.Value()})
		require.NoError(w.T, err)
		if result = gjson.ParseBytes(text); !item.Exists() && !stream.Errors.Exists() {
			w.note(c, "was neither refused nor answered")
		}
	} else {
		result = w.Post(c.document, c.vars)
	}
	sent := fmt.Sprint(c.vars)
	for _, secret := range w.secrets {
		// An error may repeat an id that it was given.
		if strings.Contains(result.Get("data").Raw, secret) || strings.Contains(result.Raw, secret) && !strings.Contains(sent, secret) {
			w.note(c, "leaks %s in %s", secret, result.Raw)
			break
		}
	}
	for _, failure := range result.Get("errors.#.extensions").Array() {
		if code := failure.Get("code").Str; !slices.Contains(w.refusals, code) && code != otherRefusals[c.String()] {
			w.note(c, "is no refusal of access (if an argument is at fault, add it to samples): %s", result.Get("errors").Raw)
			break
		}
	}
	return result
}

func (w *walker) calls(root string) (calls []call) {
	for _, f := range w.schema[root].Fields {
		calls = append(calls, w.schema.calls(w.T, root, f, w.victim.rows, w.home)...)
	}
	return calls
}

func codeOf(result gjson.Result) string { return result.Get("errors.0.extensions.code").Str }

// read makes every query and subscription, and asks for every row by its id. It returns the calls that were refused.
func (w *walker) read() (refused []call) {
	calls := append(w.calls("Query"), w.calls("Subscription")...)
	for _, node := range w.schema["Node"].PossibleTypes {
		for _, id := range slices.Compact([]string{w.victim.rows[node.Name], w.home[node.Name]}) {
			document := `query($id: ID!) { node(id: $id) { ... on ` + node.Name + w.schema.selection(node.Name, 1) + ` } }`
			calls = append(calls, call{root: "Node", name: node.Name, document: document, vars: rig.Vars{"id": id}})
		}
	}
	for _, c := range calls {
		if codeOf(w.send(c)) != "" {
			refused = append(refused, c)
		}
	}
	return refused
}

// filter asks every connection that the walker can reach for rows that are the victim's, or are tied to one. Even their count is a leak.
func (w *walker) filter() {
	for _, parent := range append([]typeRef{{Name: "Query"}}, w.schema["Node"].PossibleTypes...) {
		for _, connection := range w.schema[parent.Name].Fields {
			where, filtered := find(connection.Args, "where")
			if !filtered {
				continue
			}
			ids := w.victim.rows.own()
			var conditions []any
			for _, f := range w.schema[where.Type.named()].InputFields {
				if f.Name == "idIn" || strings.HasSuffix(f.Name, "IDIn") {
					conditions = append(conditions, rig.Vars{f.Name: ids})
				} else if strings.HasPrefix(f.Name, "has") && strings.HasSuffix(f.Name, "With") {
					conditions = append(conditions, rig.Vars{f.Name: []any{rig.Vars{"idIn": ids}}})
				}
			}
			selection, path := connection.Name+"(where: $where) { totalCount edges { node { id } } }", "data.*.totalCount"
			if parent.Name != "Query" {
				selection, path = fmt.Sprintf("node(id: %q) { ... on %s { %s } }", w.home[parent.Name], parent.Name, selection), "data.node.*.totalCount"
			}
			c := call{parent.Name, connection.Name, "query($where: " + where.Type.String() + ") { " + selection + " }", rig.Vars{"where": rig.Vars{"or": conditions}}, "where"}
			if count := w.send(c).Get(path); count.Raw != "0" {
				w.note(c, "counts %q rows", count.Raw)
			}
		}
	}
}

// change makes the calls, which must be refused and leave the database as it was. It returns each one's code.
func (w *walker) change(calls []call) (codes []string) {
	before := dump(w.T, w.db)
	for _, c := range calls {
		code := codeOf(w.send(c))
		if codes = append(codes, code); code == "" && personal[c.name] == "" {
			w.note(c, "succeeds")
		}
	}
	after := dump(w.T, w.db)
	for _, line := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
		table, _, _ := strings.Cut(line, " ")
		own := w.userID != "" && strings.Contains(line, w.userID) && slices.Contains(slices.Collect(maps.Values(personal)), table)
		if before[line] != after[line] && !own {
			w.note("Database", "changed: %s", line)
		}
	}
	return codes
}

// routes returns the statuses of the routes beside /graphql that serve the victim's data.
func (w *walker) routes() (statuses []int) {
	r := w.victim.rows
	git := "/git/" + r["Conversation"] + "/" + r["Repo"] + ".git/"
	for _, answer := range []rig.Answer{
		w.Fetch(http.MethodGet, "/runs/"+r["Run"]+"/log.jsonl", nil, ""),
		w.Fetch(http.MethodGet, git+"info/refs?service=git-upload-pack", nil, ""),
		w.Fetch(http.MethodPost, git+"git-upload-pack", nil, "0000"),
		w.Fetch(http.MethodGet, "/git/"+w.home["Conversation"]+"/"+r["Repo"]+".git/info/refs?service=git-upload-pack", nil, ""),
	} {
		statuses = append(statuses, answer.Status)
	}
	return statuses
}

func TestEveryFieldIsAuthorised(t *testing.T) {
	server := rig.Start(t, rig.Options{Flags: []string{"--sandbox", "off"}})
	db, err := store.Open(t.Context(), server.Data, "")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	served := introspect(server.Client)
	victim, neighbour := newTenant(server.Client, db, "victimmarker"), newTenant(server.Client, db, "neighbourmarker")
	for _, node := range served["Node"].PossibleTypes {
		require.NotEmpty(t, victim.rows[node.Name], "make a %s in newTenant, and put its id in rows", node.Name)
	}
	reader, readerID := server.Join(victim.rows["Workspace"], "VIEWER")
	victim.notify(db, readerID, 1001)
	settle(t, db)

	everything := append(victim.rows.own(), victim.marker, scripted.Key)
	walkAs := func(t *testing.T, token, userID string, home rows, secrets []string, refusals ...string) *walker {
		client := rig.NewClient(t, server.URL, token)
		client.HTTP.Timeout = 20 * time.Second // ends a subscription that is wrongly left open
		return &walker{Client: client, schema: served, db: db, victim: victim, userID: userID, home: home, secrets: secrets, refusals: refusals}
	}

	t.Run("the owner of another workspace", func(t *testing.T) {
		w := walkAs(t, neighbour.Token, neighbour.rows["User"], neighbour.rows, everything, "NOT_FOUND", "FORBIDDEN")
		w.read()
		w.filter()
		w.change(slices.DeleteFunc(w.calls("Mutation"), func(c call) bool { return c.String() == invitation }))
		assert.Equal(t, []int{404, 404, 404, 404}, w.routes())
		assert.Empty(t, strings.Join(w.findings, "\n"))
	})

	t.Run("a viewer", func(t *testing.T) {
		secrets := []string{scripted.Key, neighbour.marker}
		for _, typeName := range private {
			secrets = append(secrets, victim.rows[typeName])
		}
		w := walkAs(t, reader.Token, readerID, victim.rows, secrets, "FORBIDDEN", "NOT_FOUND")
		for _, c := range w.read() {
			assert.Contains(t, forServerOwner, c.name, "viewers read, and %s was refused", c)
		}
		calls := w.calls("Mutation")
		for i, code := range w.change(calls) {
			// A viewer sees the rows, so NOT_FOUND means that the walk gave an id of the wrong type, and tested nothing.
			if hidden := strings.Contains(fmt.Sprint(calls[i].vars), victim.rows["Token"]); code == "NOT_FOUND" && !hidden {
				w.note(calls[i], "finds nothing; see idTypes")
			}
		}
		assert.Equal(t, []int{200, 403, 403, 403}, w.routes())
		assert.Empty(t, strings.Join(w.findings, "\n"))
	})

	t.Run("no token", func(t *testing.T) {
		w := walkAs(t, "", "", victim.rows, everything, "UNAUTHENTICATED")
		var calls []call
		for _, c := range slices.Concat(w.calls("Query"), w.calls("Mutation"), w.calls("Subscription")) {
			c.root = "Anonymous" // answered in JSON, whatever it is
			calls = append(calls, c)
		}
		assert.NotContains(t, w.change(calls), "")
		assert.Equal(t, []int{401, 401, 401, 401}, w.routes())
		assert.Empty(t, strings.Join(w.findings, "\n"))
	})

	t.Run("the walk finds fault with someone who does have access", func(t *testing.T) {
		w := walkAs(t, victim.Token, victim.rows["User"], victim.rows, everything, "FORBIDDEN")
		w.read()
		w.filter()
		w.change(slices.DeleteFunc(w.calls("Mutation"), func(c call) bool { return c.name != "deleteSkill" || c.aim != "" }))
		found := strings.Join(w.findings, "\n")
		expected := []string{"Query.run: leaks", "Query.searchFacts: leaks", "Workspace.tickets where: counts", "Mutation.deleteSkill: succeeds", "Database: changed: skills"}
		for _, f := range served["Subscription"].Fields {
			expected = append(expected, "Subscription."+f.Name+": leaks")
		}
		for _, node := range served["Node"].PossibleTypes {
			if node.Name != "Provider" {
				expected = append(expected, "Node."+node.Name+": leaks")
			}
		}
		for _, finding := range expected {
			assert.True(t, strings.Contains(found, finding), finding)
		}
		assert.Equal(t, []int{200, 200, 200, 200}, w.routes())
	})
}
