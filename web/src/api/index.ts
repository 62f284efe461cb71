export { graphql } from "../gql";
export { runChanges } from "./changes";
export { authorization, mutate, query } from "./client";
export { useApprovals, useRouteID, useSession, useWorkspace } from "./context";
export { ApiError, toApiError } from "./errors";
export { nodes, useLiveQuery, usePaged, type PagedResult, type QueryResult } from "./queries";
export { useLive, useLiveMap, useResumable } from "./subscriptions";
export { useAction, type Action } from "./useAction";
export { usePoll } from "./usePoll";
