import { expect, test } from "vitest";
import { locate, nameIn } from "./yaml";

test("an error's line is taken from its start only", () => {
  expect(locate('pipeline.yaml:12: no step "x"')).toEqual({ line: 12, text: 'no step "x"' });
  expect(locate("see pipeline.yaml:3: here")).toEqual({ text: "see pipeline.yaml:3: here" });
});

test.each([
  ["name: fix\nsteps: {}", "fix"],
  ['# A comment\nname: "nightly build"  # why', "nightly build"],
  ["steps:\n  name: inner", undefined],
])("the name in %j", (yaml, name) => expect(nameIn(yaml)).toBe(name));
