import { Archive, Pencil, Plus, UserMinus, UserPlus, Users } from "lucide-react";
import { graphql, useAction, usePaged, useWorkspace } from "../../api";
import type { SettingsMemberFragment as Member } from "../../gql/graphql";
import { Avatar, Card, CopyButton, EmptyState, humanize, KeyValue, LoadMore, Opener, QueryState, Remove, Section, Select, Table } from "../../ui";
import { AddMember, EditProfile, NewUser } from "./MemberDialogs";
import styles from "./Settings.module.css";
import { roleHint, roleOptions, SetMember } from "./users";

graphql(`
  fragment SettingsMember on Member { id role user { id name email serverOwner } }
`);
const MembersQuery = graphql(`
  query SettingsMembers($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) { id members(first: 100, after: $after) { edges { node { ...SettingsMember } } pageInfo { hasNextPage endCursor } } }
  }
`);
const RemoveMember = graphql(`
  mutation SettingsRemoveMember($id: ID!) { removeMember(id: $id) }
`);
const ArchiveUser = graphql(`
  mutation SettingsArchiveUser($id: ID!) { archiveUser(id: $id) { id } }
`);

export function Members() {
  const { workspaceID, viewer, can, serverOwner } = useWorkspace();
  const members = usePaged(MembersQuery, { workspaceID }, (data) => data.workspace?.members);
  const memberIDs = members.data?.map(({ user }) => user.id) ?? [];
  return (
    <>
      <Section
        title="Members"
        description={roleHint}
        actions={
          can("ADMIN") && (
            <>
              <Opener label="Add member" icon={Plus}>{(close) => <AddMember memberIDs={memberIDs} onClose={close} />}</Opener>
              {serverOwner && <Opener label="New user" icon={UserPlus} variant="primary">{(close) => <NewUser onClose={close} />}</Opener>}
            </>
          )
        }
      >
        <QueryState query={members} empty={<EmptyState icon={Users} title="No members yet">The server owner can act in every workspace without being one.</EmptyState>}>
          {(rows) => <MemberTable members={rows} />}
        </QueryState>
        <LoadMore paged={members} />
      </Section>
      <Section title="You" description="Agents' commits credit this name and address." actions={<Opener label="Edit profile" icon={Pencil}>{(close) => <EditProfile onClose={close} />}</Opener>}>
        <Card>
          <KeyValue facts={{ Name: viewer.name, "E-mail": viewer.email ?? "None", "User id": <><span className="mono">{viewer.id}</span> <CopyButton text={viewer.id} label="Copy your id" /></> }} />
        </Card>
      </Section>
    </>
  );
}

function MemberTable({ members }: { members: Member[] }) {
  const { workspaceID, viewer, can, serverOwner } = useWorkspace();
  const set = useAction(SetMember, { success: "The role is changed." });
  const manages = ({ role }: Member) => can(role === "OWNER" ? "OWNER" : "ADMIN");

  function roleCell(member: Member) {
    const { user } = member;
    if (user.serverOwner) return "Server owner";
    if (!manages(member)) return humanize(member.role);
    return <Select hideLabel className={styles.choice} label={`Role of ${user.name}`} value={member.role} options={roleOptions(can("OWNER"))} onValue={(role) => void set.run({ input: { workspaceID, userID: user.id, role } })} />;
  }

  function actions(member: Member) {
    const { id, user } = member;
    if (user.serverOwner) return null;
    if (user.id === viewer.id) return <Remove verb="Leave" name="this workspace" icon={UserMinus} mutation={RemoveMember} id={id}>Only an admin can add you again.</Remove>;
    return (
      <>
        {manages(member) && <Remove verb="Remove" name={user.name} icon={UserMinus} mutation={RemoveMember} id={id}>They lose this workspace at once, and keep their tokens.</Remove>}
        {serverOwner && <Remove verb="Archive" name={user.name} icon={Archive} mutation={ArchiveUser} id={user.id}>They lose all their tokens and every workspace, for good. Their messages stay.</Remove>}
      </>
    );
  }

  return (
    <Table
      label="Members"
      rows={members}
      rowKey={(member) => member.id}
      columns={[
        { header: "Name", cell: ({ user }) => <div className={styles.person}><Avatar small name={user.name} /><strong>{user.name}</strong></div> },
        { header: "E-mail", cell: ({ user }) => user.email },
        { header: "Role", cell: roleCell },
        { header: "Actions", hideHeader: true, cell: (member) => <div className={styles.actions}>{actions(member)}</div> },
      ]}
    />
  );
}
