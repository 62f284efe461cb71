import { useState } from "react";
import type { AnyVariables } from "urql";
import { toast } from "../ui/Toasts";
import { mutate, type Document } from "./client";
import { toApiError, type ApiError } from "./errors";

export interface Action<Data, Variables> {
  /** Resolves to undefined if the mutation failed. It never rejects. */
  run: (variables: Variables) => Promise<Data | undefined>;
  pending: boolean;
  error: ApiError | undefined;
}

/** A mutation. Its failure is shown as a toast, unless `inline` says that the caller shows `error`. */
export function useAction<Data, Variables extends AnyVariables>(
  document: Document<Data, Variables>,
  { inline = false, success }: { inline?: boolean; success?: string } = {},
): Action<Data, Variables> {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<ApiError>();

  async function run(variables: Variables) {
    setRunning((count) => count + 1);
    setError(undefined);
    try {
      const data = await mutate(document, variables);
      if (success) toast(success);
      return data;
    } catch (thrown) {
      const failure = toApiError(thrown);
      setError(failure);
      if (!inline) toast(failure.message, "danger");
      return undefined;
    } finally {
      setRunning((count) => count - 1);
    }
  }

  return { run, pending: running > 0, error };
}
