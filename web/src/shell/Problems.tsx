import { SearchX } from "lucide-react";
import { useRouteError } from "react-router";
import { toApiError } from "../api";
import { ButtonLink, EmptyState, ErrorState, Page, useTitle } from "../ui";

export function NotFound({ what = "page" }: { what?: string }) {
  useTitle("Not found");
  return (
    <Page>
      <h1 className="sr-only">Not found</h1>
      <EmptyState icon={SearchX} title={`There is no such ${what}`} action={<ButtonLink to="/">Go to the start</ButtonLink>}>
        It may have been deleted, or belong to a workspace that you are not in.
      </EmptyState>
    </Page>
  );
}

/** Shown when a page throws, or its code cannot be loaded, as happens after the server is upgraded. */
export function Crash() {
  const error = toApiError(useRouteError());
  useTitle("Error");
  return (
    <Page>
      <h1 className="sr-only">Error</h1>
      <ErrorState title="This page failed" error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
