import { Pencil, Plug, Plus } from "lucide-react";
import { useState } from "react";
import { graphql, useAction, usePaged, useWorkspace } from "../../api";
import type { SettingsProviderFragment as Provider } from "../../gql/graphql";
import { Badge, Card, Checkbox, cx, EmptyState, FormDialog, Input, KeyValue, LoadMore, Opener, QueryState, Remove, Section, useDraft } from "../../ui";
import { addressHint, kindNames, useNewProvider, usesEnvironment } from "./creation";
import { PriceDialog, Prices } from "./Prices";
import styles from "./Settings.module.css";
import { given } from "./text";

graphql(`
  fragment SettingsProvider on Provider {
    id name kind baseURL embeddingModel hasAPIKey hasOAuth
    prices { model input output cacheRead cacheWrite }
  }
`);
const ProvidersQuery = graphql(`
  query SettingsProviders($after: Cursor) {
    providers(first: 50, after: $after) { edges { node { ...SettingsProvider } } pageInfo { hasNextPage endCursor } }
  }
`);
const Update = graphql(`
  mutation SettingsUpdateProvider($id: ID!, $input: UpdateProviderInput!) { updateProvider(id: $id, input: $input) { id } }
`);
const SetEmbeddings = graphql(`
  mutation SettingsSetEmbeddings($providerID: ID!, $model: String) { setEmbeddingModel(providerID: $providerID, model: $model) { id } }
`);
const Delete = graphql(`
  mutation SettingsDeleteProvider($id: ID!) { deleteProvider(id: $id) }
`);

export function Providers() {
  const { serverOwner } = useWorkspace();
  const providers = usePaged(ProvidersQuery, {}, (data) => data.providers);
  return (
    <Section
      title="Providers"
      description="Where models come from. Every workspace shares them, and only the server owner changes them."
      actions={serverOwner && <Opener label="Add provider" icon={Plus} variant="primary">{(close) => <NewProvider onClose={close} />}</Opener>}
    >
      <QueryState query={providers} empty={<EmptyState icon={Plug} title="No providers yet">An agent needs one to reach a model.</EmptyState>}>
        {(rows) => rows.map((provider) => <ProviderCard key={provider.id} provider={provider} />)}
      </QueryState>
      <LoadMore paged={providers} />
    </Section>
  );
}

function credential(provider: Provider): string {
  if (provider.hasAPIKey) return "A stored key";
  if (provider.hasOAuth) return "Stored OAuth tokens";
  return usesEnvironment(provider) ? "From the server's environment" : "None";
}

function ProviderCard({ provider }: { provider: Provider }) {
  const { serverOwner } = useWorkspace();
  const real = provider.kind !== "DEMO";
  return (
    <Card className="stack" role="group" aria-label={provider.name}>
      <div className="row">
        <div className={cx("row", styles.title)}><h3>{provider.name}</h3><Badge>{kindNames[provider.kind]}</Badge></div>
        {serverOwner && (
          <div className={styles.actions}>
            {provider.kind === "OPENAI" && <Opener small label="Embeddings">{(close) => <Embeddings provider={provider} onClose={close} />}</Opener>}
            {real && <Opener small label="Set a price">{(close) => <PriceDialog providerID={provider.id} onClose={close} />}</Opener>}
            {real && <Opener only={Pencil} label={`Edit ${provider.name}`}>{(close) => <EditProvider provider={provider} onClose={close} />}</Opener>}
            <Remove name={provider.name} mutation={Delete} id={provider.id}>Its credential and prices go with it. Agents that name no provider move to the next oldest.</Remove>
          </div>
        )}
      </div>
      <KeyValue
        facts={{
          Credential: credential(provider),
          Address: provider.baseURL && <span className="mono">{provider.baseURL}</span>,
          Embeddings: provider.embeddingModel,
          Prices: real && provider.prices.length === 0 && "From the built-in catalogue",
        }}
      />
      {provider.prices.length > 0 && <Prices provider={provider} />}
    </Card>
  );
}

function NewProvider({ onClose }: { onClose: () => void }) {
  const { fields, submit, error } = useNewProvider({ named: true });
  return <FormDialog title="Add a provider" submitLabel="Add" error={error} onSubmit={submit} onClose={onClose}>{fields}</FormDialog>;
}

function EditProvider({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const { draft, bind } = useDraft({ name: provider.name, baseURL: provider.baseURL ?? "", apiKey: "" });
  const [forget, setForget] = useState(false);
  const update = useAction(Update, { inline: true, success: "The provider is saved." });
  const stored = provider.hasAPIKey || provider.hasOAuth;
  const baseURL = draft.baseURL.trim();
  const needsKey = stored && baseURL !== (provider.baseURL ?? "");
  const submit = () => update.run({ id: provider.id, input: { name: draft.name, baseURL, apiKey: forget ? "" : given(draft.apiKey) } });
  return (
    <FormDialog title={`Edit ${provider.name}`} submitLabel="Save" error={update.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} {...bind("name")} />
      <Input label="Base URL (optional)" type="url" mono hint={addressHint(provider.kind)} {...bind("baseURL")} />
      <Input
        label="New API key"
        type="password"
        autoComplete="off"
        disabled={forget}
        required={needsKey}
        hint={needsKey ? "A stored credential never follows a new address, so enter the key again." : "Leave it empty to change nothing."}
        {...bind("apiKey")}
      />
      {stored && <Checkbox label="Remove the stored credential" checked={forget} onValue={setForget} />}
    </FormDialog>
  );
}

function Embeddings({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const [model, setModel] = useState(provider.embeddingModel ?? "");
  const set = useAction(SetEmbeddings, { inline: true });
  return (
    <FormDialog title="Embeddings" submitLabel="Save" error={set.error} onSubmit={() => set.run({ providerID: provider.id, model: given(model) })} onClose={onClose}>
      <p className="muted">Memory can then search by meaning. The messages and facts of every workspace are sent to {provider.name}, in place of any other provider.</p>
      <Input label="Embedding model" mono placeholder="text-embedding-3-small" hint="Leave it empty to turn embeddings off." value={model} onValue={setModel} />
    </FormDialog>
  );
}
