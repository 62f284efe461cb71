// Runs graphql-http's audits of the GraphQL over HTTP specification.
import { auditServer } from "graphql-http";
import { credentials, httpURL } from "./api.ts";
import type { Target } from "./api.ts";
import { readInput, report } from "./io.ts";

const target = readInput() as Target;

const fetchFn: typeof fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set("Authorization", credentials(target).Authorization);
  return fetch(url, { ...init, headers });
};

const results = await auditServer({ url: httpURL(target), fetchFn });
report(results.map((result) => ({ name: result.name, status: result.status, reason: "reason" in result ? result.reason : "" })));
