import { graphql, nodes, useLiveQuery, useWorkspace } from "../../api";
import { orNone, Select } from "../../ui";

const ChoicesQuery = graphql(`
  query AgentChoices($workspaceID: ID!) {
    workspace(id: $workspaceID) { id agents(first: 1000) { edges { node { id name status } } } }
  }
`);

/** The workspace's agents by name, or undefined until they are known. */
export function useAgents({ archived = false } = {}) {
  const { data } = useLiveQuery(ChoicesQuery, { workspaceID: useWorkspace().workspaceID });
  if (!data) return undefined;
  return nodes(data.workspace?.agents)
    .filter(({ status }) => archived || status !== "ARCHIVED")
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function AgentFilter(control: { value: string; onValue: (agentID: string) => void }) {
  const options = (useAgents({ archived: true }) ?? []).map(({ id, name, status }) => ({ value: id, label: status === "ARCHIVED" ? `${name} (archived)` : name }));
  return <Select label="Agent" hideLabel options={orNone("Any agent", options)} {...control} />;
}
