import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["src/gql"]), typescript.configs.strictTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
});
