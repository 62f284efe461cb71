import { Plus } from "lucide-react";
import { useState } from "react";
import { graphql, nodes, useAction, useLiveQuery, usePaged, useWorkspace } from "../../api";
import { FormDialog, Input, LoadMore, Opener, QueryState, RelativeTime, Remove, Section, Select, Table, useDraft } from "../../ui";
import { SecretDialog } from "./SecretDialog";
import styles from "./Settings.module.css";
import { CreateToken, userOption, UsersQuery } from "./users";

const TokensQuery = graphql(`
  query SettingsTokens($after: Cursor) {
    tokens(first: 50, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
      edges { node { id name createdAt user { id name } } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);
const Revoke = graphql(`
  mutation SettingsRevokeToken($id: ID!) { revokeToken(id: $id) }
`);

export function Tokens() {
  const { serverOwner } = useWorkspace();
  const tokens = usePaged(TokensQuery, {}, (data) => data.tokens);
  return (
    <Section
      title={serverOwner ? "Tokens" : "Your tokens"}
      description="A token can do whatever its user can, in every workspace, until it is revoked."
      actions={<Opener label="New token" icon={Plus} variant="primary">{(close) => <NewToken onClose={close} />}</Opener>}
    >
      <QueryState query={tokens}>
        {(rows) => (
          <Table
            label="Tokens"
            rows={rows}
            rowKey={(token) => token.id}
            columns={[
              { header: "Name", cell: (token) => <strong>{token.name}</strong> },
              { header: "User", cell: (token) => token.user.name },
              { header: "Made", cell: (token) => <RelativeTime time={token.createdAt} /> },
              {
                header: "Actions",
                hideHeader: true,
                cell: ({ id, name }) => (
                  <div className={styles.actions}>
                    <Remove verb="Revoke" name={name} mutation={Revoke} id={id}>Whatever uses it is signed out at once, which may be this browser.</Remove>
                  </div>
                ),
              },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={tokens} />
    </Section>
  );
}

function NewToken({ onClose }: { onClose: () => void }) {
  const { viewer, serverOwner } = useWorkspace();
  const { draft, bind } = useDraft({ name: "", userID: viewer.id });
  const users = nodes(useLiveQuery(UsersQuery, serverOwner ? {} : null).data?.users).filter((user) => !user.archivedAt);
  const create = useAction(CreateToken, { inline: true });
  const [secret, setSecret] = useState<string>();
  if (secret) return <SecretDialog title={`The token ${draft.name}`} secret={secret} onClose={onClose} />;
  const submit = async () => setSecret((await create.run({ input: draft }))?.createToken.secret);
  return (
    <FormDialog title="New token" submitLabel="Create" error={create.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} hint="What it is for." {...bind("name")} />
      {users.length > 1 && <Select label="User" options={users.map(userOption)} {...bind("userID")} />}
    </FormDialog>
  );
}
