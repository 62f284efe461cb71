import { useEffect, useMemo } from "react";
import { createStore, useStore } from "../store";
import { CopyButton } from "./Button";
import styles from "./CodeBlock.module.css";
import { cx } from "./cx";

const highlighter = createStore<typeof import("./highlight") | null>(null);

/** Longer code stays plain, because highlighting it would hold up the page. */
const maxHighlighted = 30_000;

/** `language` is a name or a file extension. */
export function CodeBlock({ code, language, wrap, maxHeight }: { code: string; language?: string; wrap?: boolean; maxHeight?: number }) {
  const loaded = useStore(highlighter);
  useEffect(() => {
    // If the highlighter cannot be fetched, the code stays plain.
    if (language && !loaded) import("./highlight").then(highlighter.set, () => undefined);
  }, [language, loaded]);
  const content = useMemo(() => (loaded && language && code.length <= maxHighlighted ? loaded.highlight(code, language) : code), [loaded, code, language]);

  return (
    <div className={styles.block}>
      <pre tabIndex={0} className={cx(wrap && styles.wrap)} style={{ maxHeight }}><code>{content}</code></pre>
      <span className={styles.copy}><CopyButton text={code} /></span>
    </div>
  );
}
