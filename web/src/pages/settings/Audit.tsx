import { Eye, RefreshCw, ScrollText } from "lucide-react";
import { useState } from "react";
import { graphql, usePaged, useWorkspace } from "../../api";
import type { SettingsAuditEntryFragment as Entry } from "../../gql/graphql";
import { Badge, Button, Checkbox, CodeBlock, Dialog, EmptyState, formatDateTime, Input, KeyValue, LoadMore, Opener, QueryState, RelativeTime, Section, Table } from "../../ui";
import styles from "./Settings.module.css";
import { given } from "./text";

graphql(`
  fragment SettingsAuditEntry on AuditEntry { id createdAt userName userID tokenID workspaceID mutation subjectID errorCode arguments }
`);
const AuditQuery = graphql(`
  query SettingsAudit($where: AuditEntryWhereInput!, $after: Cursor) {
    auditLog(first: 50, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
      edges { node { ...SettingsAuditEntry } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

export function Audit() {
  const { workspaceID, serverOwner } = useWorkspace();
  const [name, setName] = useState("");
  const [refused, setRefused] = useState(false);
  const [everywhere, setEverywhere] = useState(false);
  const where = { workspaceID: everywhere ? null : workspaceID, mutationContainsFold: given(name), errorCodeNotNil: refused };
  const entries = usePaged(AuditQuery, { where }, (data) => data.auditLog);
  return (
    <Section title="Audit log" description="Every change that a person asked for. What agents did is in their runs." actions={<Button icon={RefreshCw} onClick={entries.refetch}>Refresh</Button>}>
      <div className="row">
        <Input hideLabel label="Filter by mutation" type="search" placeholder="Filter by mutation" className={styles.title} value={name} onValue={setName} />
        <Checkbox label="Only refused" checked={refused} onValue={setRefused} />
        {serverOwner && <Checkbox label="The whole server" checked={everywhere} onValue={setEverywhere} />}
      </div>
      <QueryState query={entries} empty={<EmptyState icon={ScrollText} title="No entry matches" />}>
        {(rows) => (
          <Table
            label="Audit log"
            rows={rows}
            rowKey={(entry) => entry.id}
            columns={[
              { header: "When", cell: (entry) => <RelativeTime time={entry.createdAt} /> },
              { header: "Who", cell: (entry) => entry.userName },
              { header: "Mutation", cell: (entry) => <span className="mono">{entry.mutation}</span> },
              { header: "Result", cell: ({ errorCode }) => (errorCode ? <Badge tone="danger">{errorCode}</Badge> : <span className="muted">Done</span>) },
              {
                header: "Details",
                hideHeader: true,
                cell: (entry) => <div className={styles.actions}><Opener only={Eye} label={`Details of ${entry.mutation}`}>{(close) => <Details entry={entry} onClose={close} />}</Opener></div>,
              },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={entries} />
    </Section>
  );
}

function Details({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const id = (value?: string | null) => value && <span className="mono">{value}</span>;
  return (
    <Dialog wide title={entry.mutation} onClose={onClose}>
      <div className="stack">
        <KeyValue
          facts={{ When: formatDateTime(entry.createdAt), Who: entry.userName, User: id(entry.userID), Token: id(entry.tokenID), Workspace: id(entry.workspaceID), Subject: id(entry.subjectID), Refused: entry.errorCode }}
        />
        <CodeBlock wrap language="json" code={JSON.stringify(entry.arguments, null, 2)} />
      </div>
    </Dialog>
  );
}
