import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  // Outside this repository, name the file that `rouse schema > schema.graphql` writes.
  schema: "../../schema/*.graphql",
  documents: "src/*.ts",
  generates: {
    "src/gql/": {
      preset: "client",
      presetConfig: { fragmentMasking: false },
      config: {
        useTypeImports: true,
        enumsAsTypes: true,
        strictScalars: true,
        scalars: { Cursor: "string", Int64: "number", JSON: "unknown", Time: "string" },
      },
    },
  },
} satisfies CodegenConfig;
