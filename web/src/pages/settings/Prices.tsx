import { Pencil, Trash2 } from "lucide-react";
import { graphql, useAction, useWorkspace } from "../../api";
import type { SettingsProviderFragment as Provider } from "../../gql/graphql";
import { FormDialog, IconButton, Input, Opener, Table, useDraft } from "../../ui";
import styles from "./Settings.module.css";

type Price = Provider["prices"][number];

const SetPrice = graphql(`
  mutation SettingsSetPrice($input: SetModelPriceInput!) { setModelPrice(input: $input) { id } }
`);
const DeletePrice = graphql(`
  mutation SettingsDeletePrice($providerID: ID!, $model: String!) { deleteModelPrice(providerID: $providerID, model: $model) { id } }
`);

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });
const rates = [["input", "Input"], ["output", "Output"], ["cacheRead", "Cache read"], ["cacheWrite", "Cache write"]] as const;

export function Prices({ provider }: { provider: Provider }) {
  const { serverOwner } = useWorkspace();
  const remove = useAction(DeletePrice, { success: "The price is deleted." });
  const actions = (price: Price) => (
    <div className={styles.actions}>
      <Opener only={Pencil} label={`Edit the price of ${price.model}`}>{(close) => <PriceDialog providerID={provider.id} price={price} onClose={close} />}</Opener>
      <IconButton small icon={Trash2} label={`Delete the price of ${price.model}`} onClick={() => void remove.run({ providerID: provider.id, model: price.model })} />
    </div>
  );
  return (
    <Table
      label={`Prices of ${provider.name}`}
      rows={provider.prices}
      rowKey={(price) => price.model}
      columns={[
        { header: "Price per million tokens", cell: (price) => <span className="mono">{price.model}</span> },
        ...rates.map(([rate, header]) => ({ header, numeric: true, cell: (price: Price) => dollars.format(price[rate]) })),
        { header: "Actions", hideHeader: true, cell: (price) => serverOwner && actions(price) },
      ]}
    />
  );
}

export function PriceDialog({ providerID, price, onClose }: { providerID: string; price?: Price; onClose: () => void }) {
  const shown = (rate: (typeof rates)[number][0]) => String(price?.[rate] ?? "");
  const { draft, bind } = useDraft({ model: price?.model ?? "", input: shown("input"), output: shown("output"), cacheRead: shown("cacheRead"), cacheWrite: shown("cacheWrite") });
  const set = useAction(SetPrice, { inline: true });
  const optional = (rate: string) => (rate === "" ? null : Number(rate));
  const submit = () =>
    set.run({ input: { providerID, model: draft.model.trim(), input: Number(draft.input), output: Number(draft.output), cacheRead: optional(draft.cacheRead), cacheWrite: optional(draft.cacheWrite) } });
  return (
    <FormDialog title="Set a price" submitLabel="Save" error={set.error} onSubmit={submit} onClose={onClose}>
      <p className="muted">US dollars per million tokens. It wins over the built-in catalogue, and leaves past costs alone.</p>
      <Input label="Model" required mono disabled={Boolean(price)} {...bind("model")} />
      <div className={styles.fields}>
        {rates.map(([rate, label]) => {
          const cache = rate.startsWith("cache");
          return <Input key={rate} label={label} type="number" min={0} step="any" required={!cache} placeholder={cache ? "Same as input" : undefined} {...bind(rate)} />;
        })}
      </div>
    </FormDialog>
  );
}
