import { useSearchParams } from "react-router";

/** Sets parameters of the address, and removes the empty ones. */
export function useSetParams(): (values: Record<string, string>) => void {
  const [, setParams] = useSearchParams();
  return (values) => {
    // The router's own copy lags behind a change that has not been rendered yet.
    const params = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(values)) {
      if (value) params.set(name, value);
      else params.delete(name);
    }
    setParams(params, { replace: true });
  };
}

/** A value that is kept in the address, as the props of a control. It is empty if it is absent or not among `allowed`. */
export function useParam<Value extends string = string>(name: string, allowed?: readonly Value[]) {
  const [params] = useSearchParams();
  const set = useSetParams();
  const given = (params.get(name) ?? "") as Value;
  const value: Value | "" = !allowed || allowed.includes(given) ? given : "";
  return { value, onValue: (next: Value | "") => set({ [name]: next }) };
}
