import { BookOpen, Eye, Pencil, Plus } from "lucide-react";
import { graphql, useAction, usePaged, useWorkspace } from "../../api";
import { CodeBlock, Dialog, EmptyState, FormDialog, Input, LoadMore, Opener, QueryState, Remove, Section, Table, Textarea, useDraft } from "../../ui";
import styles from "./Settings.module.css";
import { given } from "./text";

const SkillsQuery = graphql(`
  query SettingsSkills($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) { id skills(first: 25, after: $after) { edges { node { id name description body } } pageInfo { hasNextPage endCursor } } }
  }
`);
const Create = graphql(`
  mutation SettingsCreateSkill($input: CreateSkillInput!) { createSkill(input: $input) { id } }
`);
const Update = graphql(`
  mutation SettingsUpdateSkill($id: ID!, $input: UpdateSkillInput!) { updateSkill(id: $id, input: $input) { id } }
`);
const Delete = graphql(`
  mutation SettingsDeleteSkill($id: ID!) { deleteSkill(id: $id) }
`);

type Skill = Record<"id" | "name" | "description" | "body", string>;

export function Skills() {
  const { workspaceID, can } = useWorkspace();
  const skills = usePaged(SkillsQuery, { workspaceID }, (data) => data.workspace?.skills);
  const actions = (skill: Skill) =>
    can("ADMIN") ? (
      <>
        <Opener only={Pencil} label={`Edit ${skill.name}`}>{(close) => <SkillDialog skill={skill} onClose={close} />}</Opener>
        <Remove name={skill.name} mutation={Delete} id={skill.id}>Agents can no longer load it.</Remove>
      </>
    ) : (
      <Opener only={Eye} label={`Read ${skill.name}`}>{(close) => <Dialog wide title={skill.name} onClose={close}><CodeBlock wrap language="markdown" code={skill.body} /></Dialog>}</Opener>
    );
  return (
    <Section
      title="Skills"
      description={<>Instructions that an agent loads when it needs them, or when a message starts with <code>/skill:NAME</code>.</>}
      actions={can("ADMIN") && <Opener label="Add skill" icon={Plus} variant="primary">{(close) => <SkillDialog onClose={close} />}</Opener>}
    >
      <QueryState query={skills} empty={<EmptyState icon={BookOpen} title="No skills yet">Those in a repo's <code>.rouse/skills</code> work too, and are not listed here.</EmptyState>}>
        {(rows) => (
          <Table
            label="Skills"
            rows={rows}
            rowKey={(skill) => skill.id}
            columns={[
              { header: "Name", cell: (skill) => <strong>{skill.name}</strong> },
              { header: "When to use it", cell: (skill) => <p className={styles.prose}>{skill.description}</p> },
              { header: "Actions", hideHeader: true, cell: (skill) => <div className={styles.actions}>{actions(skill)}</div> },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={skills} />
    </Section>
  );
}

function SkillDialog({ skill, onClose }: { skill?: Skill; onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft({ name: skill?.name ?? "", description: skill?.description ?? "", content: skill?.body ?? "" });
  const create = useAction(Create, { inline: true });
  const update = useAction(Update, { inline: true, success: "The skill is saved." });
  const input = { name: given(draft.name), description: given(draft.description), content: draft.content };
  const submit = () => (skill ? update.run({ id: skill.id, input }) : create.run({ input: { workspaceID, ...input } }));
  return (
    <FormDialog wide title={skill ? `Edit ${skill.name}` : "Add a skill"} submitLabel="Save" error={create.error ?? update.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" mono maxLength={64} placeholder="release" {...bind("name")} />
      <Textarea label="When to use it" rows={2} {...bind("description")} />
      <Textarea label="Instructions" required mono rows={10} hint="Markdown. Paste a whole SKILL.md, and its front matter stands in for the fields above that are empty." {...bind("content")} />
    </FormDialog>
  );
}
