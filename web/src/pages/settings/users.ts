import { graphql } from "../../api";

/** Everyone for the server owner. For others, those who share a workspace with them. */
export const UsersQuery = graphql(`
  query SettingsUsers { users(first: 1000) { edges { node { id name email archivedAt serverOwner } } } }
`);

export const CreateToken = graphql(`
  mutation SettingsCreateToken($input: CreateTokenInput!) { createToken(input: $input) { secret } }
`);

export const SetMember = graphql(`
  mutation SettingsSetMember($input: SetMemberInput!) { setMember(input: $input) { id } }
`);

export function userOption({ id, name, email }: { id: string; name: string; email?: string | null }) {
  return { value: id, label: email ? `${name} (${email})` : name };
}

const roles = [
  { value: "VIEWER", label: "Viewer" },
  { value: "MEMBER", label: "Member" },
  { value: "ADMIN", label: "Admin" },
  { value: "OWNER", label: "Owner" },
] as const;

/** Only an owner makes owners. */
export const roleOptions = (byOwner: boolean) => roles.filter(({ value }) => byOwner || value !== "OWNER");

export const roleHint = "A viewer reads. A member talks to agents and answers approvals. An admin changes settings. An owner can delete the workspace.";
