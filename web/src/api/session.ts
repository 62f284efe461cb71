// A change of token reloads the page, so nothing that one user read outlives their session.
import { firstError, toApiError, type ServerError } from "./errors";

const tokenKey = "rouse.token";
const problemKey = "rouse.signedOut";

export function getToken(): string | null {
  return localStorage.getItem(tokenKey);
}

async function post<T>(path: string, body: unknown, headers?: Record<string, string>): Promise<T> {
  const answer = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) })
    .then((response) => response.json() as Promise<T & { errors?: ServerError[] }>)
    .catch(() => undefined);
  if (!answer || answer.errors) throw firstError(answer?.errors);
  return answer;
}

/** Stores the token if the server accepts it, and throws otherwise. */
export async function saveToken(token: string): Promise<void> {
  if (!/^[!-~]+$/.test(token)) throw new Error("That is not a token.");
  await post("/graphql", { query: "{ viewer { id } }" }, { Authorization: `Bearer ${token}` });
  localStorage.setItem(tokenKey, token);
}

function credentialsInAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { code: fragment.get("code"), token: fragment.get("token") };
}

/** Signs in from the address's fragment, if it has a code or a token. A spent link leaves an existing session alone. */
export async function startSession(): Promise<{ token: string | null; problem: string | null }> {
  let problem = sessionStorage.getItem(problemKey);
  sessionStorage.removeItem(problemKey);

  const { code, token } = credentialsInAddress();
  if (code !== null || token !== null) history.replaceState(null, "", location.pathname + location.search);
  try {
    if (code) localStorage.setItem(tokenKey, (await post<{ token: string }>("/sign-in", { code })).token);
    else if (token) await saveToken(token);
  } catch (thrown) {
    problem = `That link did not sign you in: ${toApiError(thrown).message}`;
  }

  addEventListener("storage", (event) => {
    if (event.key === tokenKey || event.key === null) location.reload();
  });
  addEventListener("hashchange", () => {
    if (Object.values(credentialsInAddress()).some(Boolean)) location.reload();
  });
  return { token: getToken(), problem };
}

export function signOut(): void {
  localStorage.removeItem(tokenKey);
  location.assign("/");
}

/** Signs out because the server refused the token. The address stays, for the next sign-in. */
export function expireSession(): void {
  if (!getToken()) return;
  localStorage.removeItem(tokenKey);
  sessionStorage.setItem(problemKey, "You were signed out, because the server no longer accepts your token.");
  location.reload();
}
