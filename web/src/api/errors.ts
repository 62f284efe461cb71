/** A refusal or failure, with the server's message and stable code. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }

  /** Whether the same request may work later. */
  get retryable(): boolean {
    return ["UNREACHABLE", "UNAVAILABLE", "INTERNAL", "RATE_LIMITED"].includes(this.code);
  }
}

export interface ServerError {
  message: string;
  extensions?: Record<string, unknown>;
}

/** The first of a response's errors. With none, the server never answered. */
export function firstError(errors?: readonly ServerError[]): ApiError {
  const first = errors?.[0];
  if (!first) return new ApiError("The server cannot be reached.", "UNREACHABLE");
  const code = first.extensions?.code;
  return new ApiError(first.message, typeof code === "string" ? code : "INTERNAL");
}

export function toApiError(thrown: unknown): ApiError {
  if (thrown instanceof ApiError) return thrown;
  return new ApiError(thrown instanceof Error ? thrown.message : String(thrown), "CONSOLE");
}
