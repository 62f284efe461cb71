export { RunTranscript } from "./RunTranscript";
