import { expect, test } from "vitest";
import { lines, repoName } from "./text";

test.each(["/srv/app", "/srv/app/", "/srv/app/.git", " https://example.com/team/app.git/ ", "git@example.com:app.git", "C:\\code\\app"])("%s is named app", (source) => {
  expect(repoName(source)).toBe("app");
});

test("a list loses its blank lines and spaces", () => {
  expect(lines(" a.example.com \r\n\n*.example.com\n")).toEqual(["a.example.com", "*.example.com"]);
});
