import type { CodegenConfig } from "@graphql-codegen/cli";

export default {
  schema: "../schema/*.graphql",
  documents: ["src/**/*.{ts,tsx}", "!src/gql/**"],
  generates: {
    "src/gql/": {
      preset: "client",
      presetConfig: { fragmentMasking: false },
      config: {
        documentMode: "string",
        enumsAsTypes: true,
        useTypeImports: true,
        scalars: { Cursor: "string", Int64: "number", JSON: "unknown", Time: "string" },
      },
    },
  },
} satisfies CodegenConfig;
