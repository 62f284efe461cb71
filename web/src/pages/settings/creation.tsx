// What the first run and the settings both make.
import { graphql, useAction, useSession } from "../../api";
import type { ProviderKind } from "../../gql/graphql";
import { Input, Select, useDraft } from "../../ui";
import { given, repoName } from "./text";

export const CreateWorkspace = graphql(`
  mutation SetupCreateWorkspace($name: String!) { createWorkspace(input: { name: $name }) { id } }
`);
const CreateProvider = graphql(`
  mutation SetupCreateProvider($input: CreateProviderInput!) { createProvider(input: $input) { id } }
`);
const CreateRepo = graphql(`
  mutation SetupCreateRepo($input: CreateRepoInput!) { createRepo(input: $input) { id } }
`);

export const kindNames: Record<ProviderKind, string> = { ANTHROPIC: "Anthropic", OPENAI: "OpenAI", GEMINI: "Gemini", DEMO: "Scripted demo" };

const kinds = [
  { value: "ANTHROPIC", label: "Anthropic" },
  { value: "OPENAI", label: "OpenAI, or a compatible server" },
  { value: "GEMINI", label: "Gemini" },
] as const;

export function addressHint(kind: ProviderKind): string {
  return `Leave it empty for ${kindNames[kind]} itself. Another server's address ${kind === "OPENAI" ? "ends in /v1" : "has no version at its end"}.`;
}

/** A provider with neither a credential nor an address gets both from the server's environment. */
export function usesEnvironment(provider: { kind: ProviderKind; baseURL?: string | null; hasAPIKey: boolean; hasOAuth: boolean }): boolean {
  return provider.kind !== "DEMO" && !provider.baseURL && !provider.hasAPIKey && !provider.hasOAuth;
}

export function useNewProvider({ named }: { named: boolean }) {
  const { draft, bind } = useDraft<{ kind: ProviderKind; name: string; apiKey: string; baseURL: string }>({ kind: "ANTHROPIC", name: "", apiKey: "", baseURL: "" });
  const { run, pending, error } = useAction(CreateProvider, { inline: true });
  const { kind } = draft;
  return {
    pending,
    error,
    submit: () => run({ input: { kind, name: given(draft.name) ?? kindNames[kind], apiKey: given(draft.apiKey), baseURL: given(draft.baseURL) } }),
    fields: (
      <>
        <Select label="Kind" autoFocus options={kinds} {...bind("kind")} />
        {named && <Input label="Name" maxLength={200} placeholder={kindNames[kind]} {...bind("name")} />}
        <Input label="API key" type="password" autoComplete="off" required={!given(draft.baseURL)} hint="It is stored encrypted. Nobody can read it back, and no agent sees it." {...bind("apiKey")} />
        <Input label="Base URL (optional)" type="url" mono hint={addressHint(kind)} {...bind("baseURL")} />
      </>
    ),
  };
}

export function useNewRepo(workspaceID: string) {
  const { viewer } = useSession();
  const { draft, bind } = useDraft({ source: "", name: "" });
  const { run, pending, error } = useAction(CreateRepo, { inline: true });
  const hint = viewer.serverOwner ? "An absolute path on the server, or a git URL." : "A public HTTPS URL. Any other source needs the server owner.";
  return {
    pending,
    error,
    submit: () => run({ input: { workspaceID, source: draft.source.trim(), name: given(draft.name) ?? repoName(draft.source) } }),
    fields: (
      <>
        <Input label="Path or URL" autoFocus required mono spellCheck={false} hint={`${hint} It is only read, and agents see only what is committed.`} {...bind("source")} />
        <Input label="Name (optional)" maxLength={200} placeholder={repoName(draft.source)} {...bind("name")} />
      </>
    ),
  };
}
