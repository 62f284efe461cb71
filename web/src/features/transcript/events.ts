import { graphql } from "../../api";

graphql(`
  fragment TranscriptEvent on RunEvent {
    __typename
    runID
    seq
    ... on ThinkingEvent { text }
    ... on TextEvent { text }
    ... on ToolCallEvent { callID name arguments }
    ... on ToolResultEvent { callID output isError isPartial }
    ... on UsageEvent { usage { costMicros priced } }
    ... on ErrorEvent { message code }
    ... on SandboxViolationEvent { message inferred }
    ... on DebugEvent { kind message discard { from to } }
  }
`);

graphql(`
  fragment TranscriptMessage on Message {
    id
    createdAt
    text
    userID
    user { id name }
    agent { id name }
  }
`);
