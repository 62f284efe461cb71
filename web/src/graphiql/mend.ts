/** Sets the attributes that GraphiQL's markup lacks for screen readers and keyboards, and offers no option for. */
export function mendAccessibility(root: HTMLElement): void {
  new MutationObserver(() => {
    for (const input of root.querySelectorAll(".CodeMirror textarea:not([aria-label])")) {
      input.setAttribute("aria-label", input.closest("[aria-label]")?.getAttribute("aria-label") ?? "Editor");
    }
  }).observe(root, { childList: true, subtree: true });
}
