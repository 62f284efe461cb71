/** Sets the attributes that GraphiQL's markup lacks for screen readers and keyboards, and offers no option for. */
export function mendAccessibility(root: HTMLElement): void {
  const each = (selector: string, mend: (element: Element) => void) => root.querySelectorAll(selector).forEach(mend);
  new MutationObserver(() => {
    each(".CodeMirror textarea:not([aria-label])", (input) => input.setAttribute("aria-label", input.closest("[aria-label]")?.getAttribute("aria-label") ?? "Editor"));
    each(".CodeMirror-scroll[tabindex='-1']", (scroller) => scroller.setAttribute("tabindex", "0"));
    // A tab hides the buttons in it from a screen reader, so the tabs become a plain list.
    each(".graphiql-tabs[role], .graphiql-tab[role]", (element) => element.removeAttribute("role"));
    each(".graphiql-tab[aria-selected]", (tab) => {
      tab.setAttribute("aria-current", tab.getAttribute("aria-selected") ?? "false");
      tab.removeAttribute("aria-selected");
    });
  }).observe(root, { childList: true, subtree: true, attributeFilter: ["aria-selected"] });
}
