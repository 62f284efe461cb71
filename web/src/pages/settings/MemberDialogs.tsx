import { useState } from "react";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import type { Role } from "../../gql/graphql";
import { FormDialog, Input, Select, useDraft } from "../../ui";
import { SecretDialog } from "./SecretDialog";
import { given } from "./text";
import { CreateToken, roleHint, roleOptions, SetMember, userOption, UsersQuery } from "./users";

const CreateUser = graphql(`
  mutation SettingsCreateUser($input: CreateUserInput!) { createUser(input: $input) { id } }
`);
const UpdateUser = graphql(`
  mutation SettingsUpdateUser($id: ID!, $input: UpdateUserInput!) { updateUser(id: $id, input: $input) { id } }
`);

export function NewUser({ onClose }: { onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft<{ name: string; email: string; role: Role }>({ name: "", email: "", role: "MEMBER" });
  const createUser = useAction(CreateUser, { inline: true });
  const setMember = useAction(SetMember, { inline: true });
  const createToken = useAction(CreateToken, { inline: true });
  // Kept, so that trying again after a later step failed makes no second user.
  const [madeID, setMadeID] = useState<string>();
  const [secret, setSecret] = useState<string>();

  async function submit() {
    const userID = madeID ?? (await createUser.run({ input: { name: draft.name, email: given(draft.email) } }))?.createUser.id;
    setMadeID(userID);
    if (!userID || !(await setMember.run({ input: { workspaceID, userID, role: draft.role } }))) return;
    setSecret((await createToken.run({ input: { userID, name: "First token" } }))?.createToken.secret);
  }

  if (secret) return <SecretDialog title={`A token for ${draft.name}`} secret={secret} onClose={onClose} />;
  return (
    <FormDialog title="New user" submitLabel="Create" error={createUser.error ?? setMember.error ?? createToken.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} disabled={Boolean(madeID)} {...bind("name")} />
      <Input label="E-mail (optional)" type="email" disabled={Boolean(madeID)} hint="For credit in commits. Nothing is sent to it." {...bind("email")} />
      <Select label="Role" options={roleOptions(true)} hint={roleHint} {...bind("role")} />
    </FormDialog>
  );
}

export function AddMember({ memberIDs, onClose }: { memberIDs: string[]; onClose: () => void }) {
  const { workspaceID, can } = useWorkspace();
  const { draft, bind } = useDraft<{ chosenID: string; typedID: string; role: Role }>({ chosenID: "", typedID: "", role: "MEMBER" });
  const known = nodes(useLiveQuery(UsersQuery, {}).data?.users).filter((user) => !user.archivedAt && !user.serverOwner && !memberIDs.includes(user.id));
  const set = useAction(SetMember, { inline: true });
  const submit = () => set.run({ input: { workspaceID, userID: draft.chosenID || draft.typedID.trim(), role: draft.role } });
  return (
    <FormDialog title="Add a member" submitLabel="Add" error={set.error} onSubmit={submit} onClose={onClose}>
      <Select label="User" options={[{ value: "", label: "Someone else, by id" }, ...known.map(userOption)]} {...bind("chosenID")} />
      {!draft.chosenID && <Input label="User id" required mono hint="They find it under Settings, Members. Only the server owner makes new users." {...bind("typedID")} />}
      <Select label="Role" options={roleOptions(can("OWNER"))} hint={roleHint} {...bind("role")} />
    </FormDialog>
  );
}

export function EditProfile({ onClose }: { onClose: () => void }) {
  const { viewer } = useWorkspace();
  const { draft, bind } = useDraft({ name: viewer.name, email: viewer.email ?? "" });
  const update = useAction(UpdateUser, { inline: true });
  return (
    <FormDialog title="Edit profile" submitLabel="Save" error={update.error} onSubmit={() => update.run({ id: viewer.id, input: draft })} onClose={onClose}>
      <Input label="Name" required maxLength={200} {...bind("name")} />
      <Input label="E-mail (optional)" type="email" {...bind("email")} />
    </FormDialog>
  );
}
