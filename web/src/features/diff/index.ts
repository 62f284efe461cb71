export { DiffView } from "./DiffView";
export { FetchHint, RunDiff } from "./RunDiff";
