/** The server's errors start with this name and a line. */
export const fileName = "pipeline.yaml";

export function locate(message: string): { line?: number; text: string } {
  const [, line, text] = /^pipeline\.yaml:(\d+):\s*(.*)$/s.exec(message) ?? [];
  return text === undefined ? { text: message } : { line: Number(line), text };
}

/** The name in a definition, if it is written in the usual way. It only serves to warn: the server reads the file. */
export function nameIn(yaml: string): string | undefined {
  return /^name: +(["']?)(.+?)\1(?: +#.*)? *$/m.exec(yaml)?.[2];
}

export function starter(agent = "coder"): string {
  return `name: change
description: Makes a change, and asks a person to accept it.
steps:
  write:
    agent: ${JSON.stringify(agent)}
    prompt: Do the task that your inputs describe.
    inputs:
      task: input.?task.orValue("Improve the README.")
  history:
    needs: write
    script: git log --oneline -5
  accept:
    needs: history
    approval: Accept this change?
`;
}
