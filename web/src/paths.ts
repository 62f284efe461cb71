/** The addresses of a workspace's pages. */
export function paths(workspaceID: string) {
  const home = `/w/${encodeURIComponent(workspaceID)}`;
  const one = (kind: string) => (id: string) => `${home}/${kind}/${encodeURIComponent(id)}`;
  return {
    home,
    conversations: `${home}/conversations`,
    conversation: one("conversations"),
    inbox: `${home}/inbox`,
    runs: `${home}/runs`,
    run: one("runs"),
    agents: `${home}/agents`,
    agent: one("agents"),
    tickets: `${home}/tickets`,
    ticket: one("tickets"),
    pipelines: `${home}/pipelines`,
    pipeline: one("pipelines"),
    pipelineRun: one("pipeline-runs"),
    spend: `${home}/spend`,
    settings: (section = "general") => one("settings")(section),
  };
}
