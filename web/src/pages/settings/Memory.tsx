import { Archive, Brain, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { graphql, useAction, useLiveQuery, usePaged, useWorkspace } from "../../api";
import type { SettingsFactFragment as Fact } from "../../gql/graphql";
import { Badge, Button, Checkbox, EmptyState, Form, FormDialog, Input, LoadMore, Opener, QueryState, RelativeTime, Remove, Section, Table, Textarea } from "../../ui";
import styles from "./Settings.module.css";

graphql(`
  fragment SettingsFact on Fact { id text createdAt retiredAt runID user { id name } agent { id name } }
`);
const FactsQuery = graphql(`
  query SettingsFacts($workspaceID: ID!, $where: FactWhereInput, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      facts(first: 50, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { ...SettingsFact } } pageInfo { hasNextPage endCursor } }
    }
  }
`);
const SearchQuery = graphql(`
  query SettingsSearchFacts($workspaceID: ID!, $words: String!) { searchFacts(workspaceID: $workspaceID, query: $words, first: 50) { ...SettingsFact } }
`);
const Save = graphql(`
  mutation SettingsSaveFact($workspaceID: ID!, $text: String!) { saveFact(workspaceID: $workspaceID, text: $text) { id } }
`);
const Retire = graphql(`
  mutation SettingsRetireFact($id: ID!) { retireFact(id: $id) { id } }
`);

export function Memory() {
  const { workspaceID, can } = useWorkspace();
  const [typed, setTyped] = useState("");
  const [words, setWords] = useState("");
  const [retired, setRetired] = useState(false);
  const all = usePaged(FactsQuery, words ? null : { workspaceID, where: retired ? null : { retiredAtIsNil: true } }, (data) => data.workspace?.facts, ["AGENT_RUN_COMPLETED"]);
  const found = useLiveQuery(SearchQuery, words ? { workspaceID, words } : null);
  const empty = words ? <EmptyState icon={Brain} title="No fact matches" /> : <EmptyState icon={Brain} title="No facts yet">Agents save what they learn here, and so can members.</EmptyState>;

  function type(text: string) {
    setTyped(text);
    if (text === "") setWords("");
  }

  return (
    <Section
      title="Memory"
      description="Facts that go into an agent's prompt when they concern its task."
      actions={can("MEMBER") && <Opener label="Add fact" icon={Plus} variant="primary">{(close) => <NewFact onClose={close} />}</Opener>}
    >
      <Form role="search" onSubmit={() => setWords(typed.trim())}>
        <div className="row">
          <Input hideLabel label="Search facts" type="search" placeholder="Search facts" className={styles.title} value={typed} onValue={type} />
          <Button type="submit">Search</Button>
          {!words && <Checkbox label="Show retired" checked={retired} onValue={setRetired} />}
        </div>
      </Form>
      <QueryState query={words ? { ...found, data: found.data?.searchFacts } : all} empty={empty}>{(facts) => <FactTable facts={facts} />}</QueryState>
      <LoadMore paged={all} />
    </Section>
  );
}

function FactTable({ facts }: { facts: Fact[] }) {
  const { can, paths } = useWorkspace();
  const author = ({ agent, user, runID }: Fact) => (agent && runID ? <Link to={paths.run(runID)}>{agent.name}</Link> : (agent ?? user)?.name);
  const action = ({ id, retiredAt }: Fact) =>
    retiredAt ? <Badge>Retired</Badge> : can("MEMBER") && <Remove verb="Retire" name="this fact" icon={Archive} mutation={Retire} id={id}>It is kept, but stays out of prompts and searches.</Remove>;
  return (
    <Table
      label="Facts"
      rows={facts}
      rowKey={(fact) => fact.id}
      columns={[
        { header: "Fact", cell: (fact) => <p className={styles.prose}>{fact.text}</p> },
        { header: "Saved by", cell: author },
        { header: "When", cell: (fact) => <RelativeTime time={fact.createdAt} /> },
        { header: "Actions", hideHeader: true, cell: (fact) => <div className={styles.actions}>{action(fact)}</div> },
      ]}
    />
  );
}

function NewFact({ onClose }: { onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const [text, setText] = useState("");
  const save = useAction(Save, { inline: true, success: "The fact is saved." });
  return (
    <FormDialog title="Add a fact" submitLabel="Save" error={save.error} onSubmit={() => save.run({ workspaceID, text })} onClose={onClose}>
      <Textarea label="Fact" required maxLength={4096} hint="One thing that stays true, in words that make sense alone." value={text} onValue={setText} />
    </FormDialog>
  );
}
