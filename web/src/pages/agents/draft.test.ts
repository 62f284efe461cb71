import { expect, test } from "vitest";
import { changesOf, draftOf, type Draft } from "./draft";

const before: Draft = { ...draftOf(), name: "coder", providerID: "p", effort: "HIGH", model: "m", skills: "a, b", monthly: "20" };
const nothing = { clearReportsTo: false, clearProvider: false, clearEffort: false, clearSilenceTimeout: false, clearBudgetPolicy: false };

test("what means the same is not sent", () => {
  expect(changesOf(before, { ...before, skills: "a,b,", monthly: "$20.00" })).toEqual(nothing);
});

test("an emptied field is cleared in the way that the API has for it", () => {
  expect(changesOf(before, { ...before, providerID: "", effort: "", model: "", skills: "", monthly: "" })).toEqual({
    ...nothing,
    ...{ providerID: null, clearProvider: true, effort: null, clearEffort: true, model: "", skills: [], monthlyBudgetCents: 0 },
  });
});

test("an ACP program sets the adapter too", () => {
  expect(changesOf(before, { ...before, program: "ACP:gemini" })).toEqual({ ...nothing, adapter: "ACP", acpAgent: "gemini" });
});
