import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

const render = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

test("HTML is shown as text", () => {
  expect(render("<script>alert(1)</script>\n\nand <b>bold</b>")).toMatch(/&lt;script&gt;.*&lt;b&gt;bold/s);
});

test("an image becomes a link", () => {
  const html = render("![chart](https://example.com/a.png)");
  expect(html).not.toMatch(/<img|<link/);
  expect(html).toMatch(/<a href="https:\/\/example.com\/a.png"[^>]* rel="noopener noreferrer">Image: chart/);
});

test.each(["javascript:alert(1)", "data:text/html,x", "/w/1", "//example.com", "irc://example.com"])("%s is not linked", (address) => {
  expect(render(`[here](${address})`)).toContain("<p>here</p>");
});
