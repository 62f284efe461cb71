import { createContext, memo, use, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "./CodeBlock";
import styles from "./Markdown.module.css";

const InsideLink = createContext(false);

function SafeLink({ href, children }: { href?: string; children: ReactNode }) {
  if (use(InsideLink) || !href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      <InsideLink value>{children}</InsideLink>
    </a>
  );
}

const components: Components = {
  a: ({ href, children }) => <SafeLink href={href}>{children}</SafeLink>,
  // Loading an image would send whatever its address holds to another host.
  img: ({ src, alt }) => <SafeLink href={src}>{alt ? `Image: ${alt}` : "Image"}</SafeLink>,
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
    const classes = code.properties.className;
    return <CodeBlock code={text.replace(/\n$/, "")} language={Array.isArray(classes) ? classes.join().replace("language-", "") : undefined} />;
  },
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "Not done"} />,
  // The page has the first two levels.
  h1: "h3",
  h2: "h3",
  h3: "h4",
};

const plugins = [remarkGfm];

/** Renders untrusted Markdown. HTML in it is shown as text, and nothing is fetched. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className={styles.markdown}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>{text}</ReactMarkdown>
    </div>
  );
});
