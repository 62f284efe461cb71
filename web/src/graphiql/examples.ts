export interface ExampleIDs {
  workspaceID?: string;
  conversationID?: string;
  runID?: string;
}

/** The tabs that GraphiQL opens with. An id that is missing gets a placeholder. */
export function examples({ workspaceID = "WORKSPACE_ID", conversationID = "CONVERSATION_ID", runID = "RUN_ID" }: ExampleIDs) {
  const tab = (query: string, variables?: object) => ({ query: query.trimStart(), variables: variables && JSON.stringify(variables, null, 2) });
  return [
    tab(`
# Ctrl-Enter runs a tab, as you.
query Overview {
  viewer { name }
  serverInfo { version sandbox }
  workspaces(first: 10) {
    edges {
      node {
        id
        name
        agents(first: 10) { edges { node { id name } } }
        conversations(last: 5) { edges { node { id title } } }
      }
    }
  }
}
`),
    tab(
      `
query Runs($workspaceID: ID!) {
  workspace(id: $workspaceID) {
    runs(first: 10, orderBy: { field: CREATED_AT, direction: DESC }) {
      edges {
        node {
          id
          status
          liveness
          summary
          agent { name }
          usage { costMicros priced }
        }
      }
      pageInfo { hasNextPage endCursor }
    }
  }
}
`,
      { workspaceID },
    ),
    tab(
      `
# This wakes a real agent.
mutation Send($conversationID: ID!, $text: String!) {
  sendMessage(input: { conversationID: $conversationID, text: $text }) {
    runs { id }
  }
}
`,
      { conversationID, text: "Say what you have done so far." },
    ),
    tab(
      `
# To resume, give the last seq that you saw as "after".
subscription RunEvents($runID: ID!, $after: Int!) {
  runEvents(runID: $runID, after: $after) {
    __typename
    seq
    ... on TextEvent { text }
    ... on ToolCallEvent { name arguments }
    ... on ToolResultEvent { output isError }
    ... on DoneEvent { status }
  }
}
`,
      { runID, after: 0 },
    ),
    tab(
      `
# Run this, then send a message in the console.
subscription Live($conversationID: ID!) {
  conversationEvents(conversationID: $conversationID) {
    seq
    kind
    message { text }
    event { __typename }
  }
}
`,
      { conversationID },
    ),
  ];
}
